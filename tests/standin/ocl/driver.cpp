#include "standin/ocl/driver.hpp"

#include <algorithm>

namespace standin::ocl {
namespace {

cl_int list_platforms(cl_uint capacity, cl_platform_id* list, cl_uint* count) {
  if (count != nullptr) *count = static_cast<cl_uint>(platforms().size());
  std::copy_n(platforms().begin(), std::min<std::size_t>(capacity, platforms().size()), list);
  return platforms().empty() ? CL_PLATFORM_NOT_FOUND_KHR : CL_SUCCESS;
}

cl_icd_dispatch make_table(bool opencl_3) {
  cl_icd_dispatch table{};
  add_device_functions(table);
  add_program_functions(table, opencl_3);
  add_kernel_functions(table, opencl_3);
  add_queue_functions(table, opencl_3);
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id, const char* name) {
    constexpr clMemBlockingFreeINTEL_fn free_nothing = [](cl_context, void*) { return CL_SUCCESS; };
    if (std::string_view(name) == "clMemBlockingFreeINTEL")
      return reinterpret_cast<void*>(free_nothing);
    return program_extension(name);
  };
  return table;
}

}  // namespace

std::recursive_mutex& mutex() {
  static std::recursive_mutex instance;
  return instance;
}

Script& script() {
  static Script instance;
  return instance;
}

Observations& observations() {
  static Observations instance;
  return instance;
}

const Observations& observed() { return observations(); }

void reset() {
  script() = {};
  observations() = {.references = observations().references};
}

bool must_fail(const char* call) {
  if (++observations().calls != script().failing_call) return false;
  observations().failed_call = call;
  return true;
}

cl_int Facts::answer(cl_uint name, std::size_t capacity, void* value, std::size_t* size) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return CL_INVALID_VALUE;
  const std::string& bytes = found->second;
  if (value != nullptr && capacity < bytes.size()) return CL_INVALID_VALUE;
  if (value != nullptr) bytes.copy(static_cast<char*>(value), bytes.size());
  if (size != nullptr) *size = bytes.size();
  return CL_SUCCESS;
}

/// As in a real OpenCL 1.2 driver, calling anything newer through that table crashes.
const cl_icd_dispatch* dispatch_table(bool opencl_3) {
  static const std::array tables{make_table(false), make_table(true)};
  return &tables[opencl_3 ? 1 : 0];
}

}  // namespace standin::ocl

extern "C" __attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(
    const char* func_name) {
  using namespace standin::ocl;
  const std::string_view name = func_name;
  if (name == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(list_platforms);
  if (name != "clGetPlatformInfo") return nullptr;
  return reinterpret_cast<void*>(dispatch_table(true)->clGetPlatformInfo);
}
