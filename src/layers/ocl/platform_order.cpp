// When `oclze run` has replaced the program's loader, the platforms must still come in the order
// that the program's own would have given.

#include <algorithm>
#include <array>

#include "base/settings.hpp"
#include "base/text.hpp"
#include "layers/common/recorder.hpp"
#include "layers/ocl/chain.hpp"
#include "ocl/discovery.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::platform_order {
namespace {

Table next;

cl_int get_platform_ids(cl_uint capacity, cl_platform_id* list, cl_uint* count) {
  const cl_int status = next.clGetPlatformIDs(capacity, list, count);
  if (status != CL_SUCCESS || list == nullptr) return status;
  recorder::shielded([&] {
    auto all = ocl::list_platforms(driver).value_or({});
    const auto order = split(read_environment(setting::platform_order).value_or(""), "\n");
    std::ranges::stable_sort(all, {}, [&](cl_platform_id platform) {
      const auto name = ocl::info<std::string>(driver, platform, CL_PLATFORM_NAME).value_or("");
      return std::ranges::find(order, trim(name)) - order.begin();
    });
    std::copy_n(all.begin(), std::min<std::size_t>(capacity, all.size()), list);
  });
  return status;
}

/// The program's own loader takes a null platform to mean the first one.
cl_platform_id or_first(cl_platform_id platform) {
  if (platform == nullptr) get_platform_ids(1, &platform, nullptr);
  return platform;
}

cl_context create_context_from_type(const cl_context_properties* properties, cl_device_type type,
                                    void (*notify)(const char*, const void*, size_t, void*),
                                    void* data, cl_int* status) {
  const std::array<cl_context_properties, 3> first{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(or_first(nullptr))};
  const bool names_none = properties == nullptr || properties[0] == 0;
  return next.clCreateContextFromType(names_none ? first.data() : properties, type, notify, data,
                                      status);
}

}  // namespace

void add_to(Table& table) {
  if (!read_environment(setting::platform_order)) return;
  next = table;
  table.clGetPlatformIDs = get_platform_ids;
  table.clGetPlatformInfo = [](cl_platform_id platform, auto... rest) {
    return next.clGetPlatformInfo(or_first(platform), rest...);
  };
  table.clGetDeviceIDs = [](cl_platform_id platform, auto... rest) {
    return next.clGetDeviceIDs(or_first(platform), rest...);
  };
  table.clCreateContextFromType = create_context_from_type;
}

}  // namespace oclze::ocl_layer::platform_order
