// Intel's extensions that a program looks up by name: graphs, and counter-based events.

#include "standin/ze/objects.hpp"

namespace standin::ze {
namespace {

struct CounterEventDescription {
  ze_base_desc_t base;
  std::uint32_t flags;
  ze_event_scope_flags_t signal;
};

ze_result_t create_counter_event(ze_context_handle_t context, ze_device_handle_t /*device*/,
                                 const CounterEventDescription* description,
                                 ze_event_handle_t* event) {
  STANDIN_ENTER();
  constexpr std::uint32_t with_timestamps = 1 << 4;
  auto* pool = new _ze_event_pool_handle_t(context);
  pool->flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE;
  if ((description->flags & with_timestamps) != 0)
    pool->flags |= ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP;
  pool->taken.resize(1);
  *event = new _ze_event_handle_t(pool);
  (*event)->scope = description->signal;
  (*event)->made_counter_based = true;
  return ZE_RESULT_SUCCESS;
}

int is_capturing(ze_command_list_handle_t /*list*/) {
  const std::lock_guard lock(mutex());
  return script().capturing ? 0x7FFF0000 : 0x7FFF0001;
}

ze_result_t end_capture(ze_command_list_handle_t /*list*/, void** graph, void* /*next*/) {
  STANDIN_ENTER();
  script().capturing = false;
  *graph = &captured_commands();
  return ZE_RESULT_SUCCESS;
}

ze_result_t instantiate(void* graph, void** executable, void* /*next*/) {
  *executable = graph;
  return ZE_RESULT_SUCCESS;
}

/// A replay is one command here, which takes the next of the scripted durations.
ze_result_t append_graph(ze_command_list_handle_t list, void* /*executable*/, void* /*next*/,
                         ze_event_handle_t signal, std::uint32_t count, ze_event_handle_t* waits) {
  STANDIN_ENTER();
  for (const Command& command : captured_commands())
    observations().launches += command.is_kernel ? 1 : 0;
  return append(list, {.waits = {waits, waits + count}, .signal = signal, .takes_time = true});
}

}  // namespace

std::vector<Command>& captured_commands() {
  static auto* const instance = new std::vector<Command>();
  return *instance;
}

void* extension_function(std::string_view name) {
  static const std::map<std::string_view, void*> functions{
      {"zeCommandListAppendGraphExp", reinterpret_cast<void*>(append_graph)},
      {"zeCommandListEndGraphCaptureExp", reinterpret_cast<void*>(end_capture)},
      {"zeCommandListInstantiateGraphExp", reinterpret_cast<void*>(instantiate)},
      {"zeCommandListIsGraphCaptureEnabledExp", reinterpret_cast<void*>(is_capturing)},
      {"zexCounterBasedEventCreate2", reinterpret_cast<void*>(create_counter_event)}};
  const auto found = functions.find(name);
  return found != functions.end() ? found->second : nullptr;
}

}  // namespace standin::ze
