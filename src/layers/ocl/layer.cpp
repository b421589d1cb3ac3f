#include "layers/ocl/layer.hpp"
#include <dlfcn.h>

#include <algorithm>
#include <cstring>

#pragma GCC visibility push(default)
#include <CL/cl_layer.h>
#pragma GCC visibility pop

#include "layers/common/recorder.hpp"
#include "layers/ocl/answer.hpp"

oclze::ocl::Dispatch oclze::ocl_layer::next{};

namespace {

/// We go on calling what is below us until the process ends, even if the program closes its loader.
void keep_loaded(void* function_below) {
  Dl_info below{};
  if (dladdr(function_below, &below) != 0)
    dlopen(below.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

}  // namespace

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
  // We have one table to call on, so a second loader in the process has to go without us.
  const bool first_loader = next.clGetPlatformIDs == nullptr;
  const bool recording = oclze::recorder::start();
  if (recording && !first_loader)
    oclze::recorder::note("a second OpenCL loader in the process is not traced");
  if (!recording || !first_loader) {
    *num_entries_ret = num_entries;
    *layer_dispatch_ret = target_dispatch;
    return CL_SUCCESS;
  }

  const std::size_t entries = std::min<std::size_t>(num_entries, sizeof next / sizeof(void*));
  std::memcpy(&next, target_dispatch, entries * sizeof(void*));
  keep_loaded(as_address(next.clGetEventInfo));
  table = next;
  for (const auto intercept : {intercept_platforms, intercept_queues, intercept_queue_profiling,
                               intercept_programs, intercept_kernels, intercept_transfers,
                               intercept_shared_memory, intercept_waits, intercept_extensions}) {
    intercept(table);
  }
  if (oclze::recorder::times_host_calls()) time_host_calls(table);
  *num_entries_ret = static_cast<cl_uint>(entries);
  *layer_dispatch_ret = &table;
  return CL_SUCCESS;
}

/// Khronos's loader looks only for this from its release of May 2026 on. Older headers lack it.
extern "C" __attribute__((visibility("default"))) cl_int CL_API_CALL clInitLayerWithProperties(
    cl_uint num_entries, const cl_icd_dispatch* target_dispatch, cl_uint* num_entries_ret,
    const cl_icd_dispatch** layer_dispatch_ret, const cl_properties* /*properties*/) {
  return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
