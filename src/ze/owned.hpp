#pragma once

#include <memory>
#include <type_traits>

#include "ze/status.hpp"

/// Calls a function that makes an object in its last parameter, and gives a Result<Owned<Native>>.
#define OCLZE_ZE_CREATE(Native, table, function, ...) \
  ::oclze::ze::create<Native>(table, #function, (table).function, __VA_ARGS__)

namespace oclze::ze {

struct Releaser {
  const Dispatch* ze = nullptr;

  void operator()(ze_context_handle_t context) const { ze->zeContextDestroy(context); }
  void operator()(ze_command_queue_handle_t queue) const { ze->zeCommandQueueDestroy(queue); }
  void operator()(ze_command_list_handle_t list) const { ze->zeCommandListDestroy(list); }
  void operator()(ze_fence_handle_t fence) const { ze->zeFenceDestroy(fence); }
  void operator()(ze_image_handle_t image) const { ze->zeImageDestroy(image); }
  void operator()(ze_sampler_handle_t sampler) const { ze->zeSamplerDestroy(sampler); }
  void operator()(ze_module_handle_t module) const { ze->zeModuleDestroy(module); }
  void operator()(ze_module_build_log_handle_t log) const { ze->zeModuleBuildLogDestroy(log); }
  void operator()(ze_kernel_handle_t kernel) const { ze->zeKernelDestroy(kernel); }
  void operator()(ze_event_pool_handle_t pool) const { ze->zeEventPoolDestroy(pool); }
  void operator()(ze_event_handle_t event) const { ze->zeEventDestroy(event); }
  void operator()(zet_metric_query_pool_handle_t pool) const {
    ze->zetMetricQueryPoolDestroy(pool);
  }
  void operator()(zet_metric_query_handle_t query) const { ze->zetMetricQueryDestroy(query); }
};

/// An object that is destroyed through the table it came from.
template <class Native>
using Owned = std::unique_ptr<std::remove_pointer_t<Native>, Releaser>;

template <class Native>
Owned<Native> own(const Dispatch& ze, Native native) {
  return {native, Releaser{&ze}};
}

template <class Native, class Function, class... Args>
Result<Owned<Native>> create(const Dispatch& ze, const char* call, Function function,
                             Args... args) {
  Native native = nullptr;
  OCLZE_TRY(check(call, function(args..., &native)));
  return own(ze, native);
}

}  // namespace oclze::ze
