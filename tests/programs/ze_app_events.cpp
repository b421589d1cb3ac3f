// Jobs that use events as today's runtimes do. Each prints all that a tracer could disturb.

#include <algorithm>
#include <cstdio>

#include "programs/ze_app.hpp"

namespace ze_app {
namespace {

constexpr ze_command_queue_flags_t in_order_queue = 2;

template <class... Args>
ze_result_t call_by_name(const char* name, Args... args) {
  void* address = nullptr;
  zeDriverGetExtensionFunctionAddress(driver, name, &address);
  return reinterpret_cast<ze_result_t (*)(Args...)>(address)(args...);
}

ze_event_handle_t new_counter_event(bool with_timestamps) {
  const struct {
    ze_base_desc_t base;
    std::uint32_t flags;
    ze_event_scope_flags_t signal;
  } description{{}, with_timestamps ? 0x17U : 0x07U, ZE_EVENT_SCOPE_FLAG_HOST};
  ze_event_handle_t event = nullptr;
  call_by_name("zexCounterBasedEventCreate2", context, device, &description, &event);
  return event;
}

void launch(ze_command_list_handle_t list, ze_event_handle_t signal) {
  zeCommandListAppendLaunchKernel(list, kernel, &groups, signal, 0, nullptr);
}

void print_additions() {
  const auto& seen = standin::ze::observed();
  std::printf("barriers %zu flushes %zu\n", seen.ordering_barriers, seen.cache_flushes);
}

/// Waits for the event, and prints its duration by each kind of query.
void print_ticks(ze_command_list_handle_t list, ze_event_handle_t event) {
  std::array<ze_kernel_timestamp_result_t, 3> ticks{};
  std::uint32_t one = 1;
  ze_event_handle_t copied = new_event(0);
  zeEventHostSynchronize(event, UINT64_MAX);
  zeEventQueryKernelTimestamp(event, ticks.data());
  zeEventQueryTimestampsExp(event, device, &one, &ticks[1]);
  zeCommandListAppendQueryKernelTimestamps(list, 1, &event, &ticks[2], nullptr, copied, 0, nullptr);
  zeEventHostSynchronize(copied, UINT64_MAX);
  for (const auto& each : ticks)
    std::printf("%lu ", each.global.kernelEnd - each.global.kernelStart);
  std::puts("");
}

/// 3 launches on an out-of-order list: with no event, a plain one and one with timestamps.
void free_order() {
  ze_command_list_handle_t list = immediate_list();
  ze_event_handle_t stamped = new_event(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP);
  for (ze_event_handle_t signal : {ze_event_handle_t(), new_event(0), stamped})
    launch(list, signal);
  print_ticks(list, stamped);
  print_additions();
}

/// 5 launches that share one counter-based event, as when a program drops each event at once.
void counter_events(bool with_timestamps) {
  standin::ze::script().commands_per_query = 0;
  ze_command_list_handle_t list = immediate_list(in_order_queue);
  ze_event_handle_t event = new_counter_event(with_timestamps);
  for (int i = 0; i < 5; ++i) launch(list, event);
  standin::ze::script().commands_per_query = SIZE_MAX;
  if (with_timestamps) print_ticks(list, event);
  zeEventHostSynchronize(event, UINT64_MAX);
  print_additions();
}

/// 4 launches whose one event is reset by the device, while the host runs ahead.
void resets_on_device() {
  standin::ze::script().commands_per_query = 0;
  ze_command_list_handle_t list = immediate_list();
  ze_event_handle_t event = new_event(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP);
  for (int i = 0; i < 4; ++i) {
    if (i > 0) zeCommandListAppendEventReset(list, event);
    launch(list, event);
  }
  // The device goes in single steps, and the program polls at each.
  standin::ze::script().commands_per_query = 1;
  ze_event_handle_t signalled = new_event(0);
  zeEventHostSignal(signalled);
  ze_event_handle_t never = new_event(0);
  for (int step = 0; step < 100; ++step) zeEventQueryStatus(never), zeEventQueryStatus(signalled);
  print_ticks(list, event);
}

/// 2 copies on an engine that only copies, whose one event the device resets.
void resets_on_copy_engine() {
  ordinal = 0;
  ze_command_list_handle_t list = regular_list();
  ze_event_handle_t event = new_event(0);
  static const int value = 0;
  for (int i = 0; i < 2; ++i) {
    zeCommandListAppendMemoryCopy(list, memory, &value, sizeof value, event, 0, nullptr);
    zeCommandListAppendEventReset(list, event);
  }
}

/// 1 launch, and then 100 replays of a graph of 3. The last replay reuses the launch's event.
void graph() {
  ze_command_list_handle_t list = immediate_list(in_order_queue);
  ze_event_handle_t stamped = new_counter_event(true);
  launch(list, stamped);
  print_ticks(list, stamped);

  ze_event_handle_t inner = new_counter_event(false);
  standin::ze::script().joins_capture = true;
  for (int i = 0; i < 3; ++i) launch(list, inner);
  const auto& captured = standin::ze::observed().captured_signals;
  std::printf("signals %td\n", std::count(captured.begin(), captured.end(), inner));
  void* recorded = nullptr;
  void* executable = nullptr;
  void* none = nullptr;
  call_by_name("zeCommandListEndGraphCaptureExp", list, &recorded, none);
  call_by_name("zeCommandListInstantiateGraphExp", recorded, &executable, none);
  for (int i = 1; i <= 100; ++i)
    call_by_name("zeCommandListAppendGraphExp", list, executable, none,
                 i == 100 ? stamped : nullptr, 0U, none);
  print_ticks(list, stamped);
  std::printf("launches %zu\n", standin::ze::observed().launches);
}

/// 3 executions of a cloneable list of 2 launches.
void cloneable() {
  ze_command_queue_handle_t queue = new_queue();
  ze_command_list_handle_t list = regular_list(1 << 4);
  for (int i = 0; i < 2; ++i) launch(list, nullptr);
  zeCommandListClose(list);
  for (int i = 0; i < 3; ++i) {
    zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr);
    zeCommandQueueSynchronize(queue, UINT64_MAX);
  }
}

/// 2 launches, which only their synchronous list waits for.
void synchronous() {
  auto description = queue_description();
  description.mode = ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS;
  ze_command_list_handle_t list = nullptr;
  zeCommandListCreateImmediate(context, device, &description, &list);
  for (int i = 0; i < 2; ++i) launch(list, nullptr);
}

}  // namespace

void run_event_job(const std::string& job) {
  if (job == "free-order") free_order();
  if (job.starts_with("counter-events")) counter_events(job.ends_with("timestamps"));
  if (job == "resets-on-device") resets_on_device();
  if (job == "resets-on-copy-engine") resets_on_copy_engine();
  if (job == "fences") {
    counter_events(false);
    std::printf("fenced %zu\n", standin::ze::observed().fenced_kernels);
  }
  if (job == "graph") graph();
  if (job == "cloneable") cloneable();
  if (job == "synchronous") synchronous();
}

}  // namespace ze_app
