#include "layers/ze/timing/graph_capture.hpp"

#include "layers/ze/timing/hooks.hpp"
#include "ze/discovery.hpp"

namespace oclze::ze_tracer::timing {

GraphCapture::GraphCapture(const ze::ListSetup& setup) : list_(setup.list) {
  if (setup.kind != ze::ListKind::immediate) return;

  constexpr std::int64_t query_true = 0x78000022;
  constexpr std::int64_t query_false = 0x78000023;
  if (api().zeCommandListIsGraphCaptureEnabledExt(list_) == query_false) {
    ask_ = api().zeCommandListIsGraphCaptureEnabledExt;
    get_graph_ = api().zeCommandListGetGraphExt;
    yes_ = query_true;
    return;
  }

  // Intel's earlier form bypasses the loader, so it takes the driver's own handle.
  constexpr std::int64_t experimental_query_true = 0x7FFF0000;
  const auto location = ze::locate(api(), setup.device);
  void* address = nullptr;
  void* native = list_;
  if (!location ||
      api().zeDriverGetExtensionFunctionAddress(location->driver,
                                                "zeCommandListIsGraphCaptureEnabledExp",
                                                &address) != ZE_RESULT_SUCCESS ||
      api().zelLoaderTranslateHandle(ZEL_HANDLE_COMMAND_LIST, list_, &native) !=
          ZE_RESULT_SUCCESS) {
    return;
  }
  ask_ = reinterpret_cast<decltype(ask_)>(address);
  list_ = static_cast<ze_command_list_handle_t>(native);
  yes_ = experimental_query_true;
  if (api().zeDriverGetExtensionFunctionAddress(location->driver, "zeCommandListGetGraphExp",
                                                &address) == ZE_RESULT_SUCCESS)
    get_graph_ = reinterpret_cast<decltype(get_graph_)>(address);
}

const void* GraphCapture::graph() const {
  const void* graph = nullptr;
  return get_graph_ != nullptr && get_graph_(list_, &graph) == ZE_RESULT_SUCCESS ? graph : nullptr;
}

}  // namespace oclze::ze_tracer::timing
