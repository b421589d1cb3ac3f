// The entry points through which an OpenCL loader installs the layer.

#include <dlfcn.h>

#include <algorithm>
#include <cstring>

#pragma GCC visibility push(default)
#include <CL/cl_layer.h>
#pragma GCC visibility pop

#include "layers/common/recorder.hpp"
#include "layers/ocl/answer.hpp"
#include "layers/ocl/chain.hpp"
#include "layers/ocl/extensions.hpp"

namespace oclze::ocl_layer {

Dispatch driver{};

Dispatch dispatch_of(const Table& table) {
  Dispatch chained = driver;
#define OCLZE_GIVE(function) chained.function = table.function;
  OCLZE_CL_FUNCTIONS(OCLZE_GIVE)
#undef OCLZE_GIVE
  return chained;
}

namespace {

/// The layer calls the code below it until the process ends, even if the program closes its loader.
void keep_loaded(void* function_below) {
  Dl_info below{};
  if (dladdr(function_below, &below) != 0)
    dlopen(below.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/// Gives the driver's table with every feature that is on chained in front of it.
Dispatch chained_table() {
  Table table{.by_name = drivers_extensions()};
#define OCLZE_TAKE(function) table.function = driver.function;
  OCLZE_CL_FUNCTIONS(OCLZE_TAKE)
#undef OCLZE_TAKE

  // The features are added from the inside out.
  timing::add_to(table);
  kernel_states::add_to(table);
  capturing::add_to(table);
  inputs::add_to(table);
  dumping::add_to(table);
  caching::add_to(table);
  added_options::add_to(table);
  rules::add_to(table);
  platform_order::add_to(table);
  memory::add_to(table);
  call_log::add_to(table);
  calls::add_to(table);
  lookup::add_to(table);
  host_calls::add_to(table);
  return dispatch_of(table);
}

}  // namespace
}  // namespace oclze::ocl_layer

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                  void* param_value, size_t* param_value_size_ret) {
  constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  const oclze::ocl_layer::Answer answer{param_value_size, param_value, param_value_size_ret};
  if (param_name == CL_LAYER_API_VERSION) return answer.give({&version, sizeof version});
  return param_name == CL_LAYER_NAME ? answer.give("oclze") : CL_INVALID_VALUE;
}

cl_int CL_API_CALL clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                               cl_uint* num_entries_ret,
                               const cl_icd_dispatch** layer_dispatch_ret) {
  using namespace oclze::ocl_layer;
  static Dispatch table;
  // The layer has one table to forward to, so it cannot serve a second loader in the process.
  const bool first_loader = driver.clGetPlatformIDs == nullptr;
  const bool recording = oclze::recorder::start();
  if (recording && !first_loader)
    oclze::recorder::note("a second OpenCL loader in the process is not traced");
  if (!recording || !first_loader) {
    *num_entries_ret = num_entries;
    *layer_dispatch_ret = target_dispatch;
    return CL_SUCCESS;
  }

  const std::size_t entries = std::min<std::size_t>(num_entries, sizeof driver / sizeof(void*));
  std::memcpy(&driver, target_dispatch, entries * sizeof(void*));
  keep_loaded(reinterpret_cast<void*>(driver.clGetEventInfo));
  table = chained_table();
  *num_entries_ret = static_cast<cl_uint>(entries);
  *layer_dispatch_ret = &table;
  return CL_SUCCESS;
}

/// Since May 2026, Khronos's loader looks only for this entry point. Older headers lack it.
extern "C" __attribute__((visibility("default"))) cl_int CL_API_CALL clInitLayerWithProperties(
    cl_uint num_entries, const cl_icd_dispatch* target_dispatch, cl_uint* num_entries_ret,
    const cl_icd_dispatch** layer_dispatch_ret, const cl_properties* /*properties*/) {
  return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
