#include <bit>
#include <thread>

#include "standin/ze/objects.hpp"

namespace standin::ze {
namespace {

using List = ze_command_list_handle_t;
using Event = ze_event_handle_t;

ze_result_t create(ze_context_handle_t context, ze_device_handle_t device, uint32_t ordinal,
                   List* list) {
  if (ordinal > compute_group) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  *list = new _ze_command_list_handle_t(context);
  (*list)->device = device;
  (*list)->ordinal = ordinal;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeCommandListCreate(ze_context_handle_t context, ze_device_handle_t device,
                                const ze_command_list_desc_t* description, List* list) {
  STANDIN_ENTER();
  const ze_result_t status = create(context, device, description->commandQueueGroupOrdinal, list);
  if (status == ZE_RESULT_SUCCESS) (*list)->in_order = (description->flags & 8) != 0;
  return status;
}

ze_result_t zeCommandListCreateImmediate(ze_context_handle_t context, ze_device_handle_t device,
                                         const ze_command_queue_desc_t* description, List* list) {
  STANDIN_ENTER();
  const ze_result_t status = create(context, device, description->ordinal, list);
  if (status != ZE_RESULT_SUCCESS) return status;
  (*list)->engine.emplace(device);
  (*list)->in_order = (description->flags & 2) != 0;
  (*list)->synchronous = description->mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS;
  return status;
}

ze_result_t zeCommandListClose(List list) {
  STANDIN_ENTER();
  list->closed = !list->engine;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeCommandListReset(List list) {
  STANDIN_ENTER();
  expect(list->uses == 0, "a list was reset while the device used it");
  list->closed = list->cooperative = false;
  list->commands.clear();
  return ZE_RESULT_SUCCESS;
}

/// Gives what the launch does to memory, which is nothing for any kernel but "scale".
std::function<void()> work_of(const Launch& launch) {
  int* values = nullptr;
  int factor = 0;
  if (launch.kernel != "scale" && launch.kernel != "spin") return {};
  launch.arguments[0].copy(reinterpret_cast<char*>(&values), sizeof(void*));
  launch.arguments[1].copy(reinterpret_cast<char*>(&factor), sizeof factor);
  if (launch.kernel == "spin")
    return [=] { std::this_thread::sleep_for(std::chrono::nanoseconds(factor)); };
  const std::size_t count = std::size_t{launch.group_size[0]} * launch.groups[0];
  return [=] {
    if (values == nullptr || count == 0) return;
    if (allocations_at({values, values + count - 1}).size() < 2) return;
    for (std::size_t i = 0; i < count; ++i)
      values[i] =
          static_cast<int>(static_cast<unsigned>(values[i]) * static_cast<unsigned>(factor));
  };
}

ze_result_t zeCommandListAppendLaunchKernel(List list, ze_kernel_handle_t kernel,
                                            const ze_group_count_t* groups, Event signal,
                                            uint32_t count, Event* waits) {
  STANDIN_ENTER();
  if (list->ordinal != compute_group) return ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE;
  if (std::ranges::count(kernel->state.arguments, "") > 0) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  observations().last_launch = kernel->state;
  observations().last_launch.groups = {groups->groupCountX, groups->groupCountY,
                                       groups->groupCountZ};
  Command launch{{waits, waits + count}, signal, {kernel->parent}, {}, true, true};
  launch.action = work_of(observations().last_launch);
  return append(list, std::move(launch));
}

ze_result_t zeCommandListAppendMemoryCopy(List list, void* to, const void* from, size_t size,
                                          Event signal, uint32_t count, Event* waits) {
  STANDIN_ENTER();
  const auto copy = [=] { std::memcpy(to, from, size); };
  return append(list, {{waits, waits + count}, signal, allocations_at({to, from}), copy, true});
}

ze_result_t zeCommandListAppendMemoryFill(List list, void* to, const void* pattern,
                                          size_t pattern_size, size_t size, Event signal,
                                          uint32_t count, Event* waits) {
  STANDIN_ENTER();
  if (!std::has_single_bit(pattern_size) || pattern_size > 16) return ZE_RESULT_ERROR_INVALID_SIZE;
  const auto fill = [to, size,
                     bytes = std::string(static_cast<const char*>(pattern), pattern_size)] {
    for (size_t i = 0; i < size; ++i) static_cast<char*>(to)[i] = bytes[i % bytes.size()];
  };
  // A fill of one word takes no time, and so none of the scripted durations.
  return append(list, {{waits, waits + count}, signal, allocations_at({to}), fill, size > 4});
}

ze_result_t zeCommandListAppendImageCopyFromMemory(List list, ze_image_handle_t to,
                                                   const void* from,
                                                   const ze_image_region_t* region, Event signal,
                                                   uint32_t count, Event* waits) {
  STANDIN_ENTER();
  const auto copy = [=, is_whole = region == nullptr] {
    if (is_whole) std::memcpy(to->pixels.data(), from, to->pixels.size());
  };
  return append(list, {{waits, waits + count}, signal, {to}, copy, true});
}

ze_result_t zeCommandListAppendImageCopyToMemory(List list, void* to, ze_image_handle_t from,
                                                 const ze_image_region_t* /*region*/, Event signal,
                                                 uint32_t count, Event* waits) {
  STANDIN_ENTER();
  const auto copy = [=] { from->pixels.copy(static_cast<char*>(to), from->pixels.size()); };
  return append(list, {{waits, waits + count}, signal, {from}, copy, true});
}

ze_result_t zeCommandListAppendBarrier(List list, Event signal, uint32_t count, Event* waits) {
  STANDIN_ENTER();
  if (!list->in_order) ++observations().ordering_barriers;
  return append(list, {{waits, waits + count}, signal});
}

ze_result_t zeCommandListAppendQueryKernelTimestamps(List list, uint32_t /*event_count*/,
                                                     Event* events, void* to,
                                                     const size_t* /*offsets*/, Event signal,
                                                     uint32_t count, Event* waits) {
  STANDIN_ENTER();
  expect(list->ordinal == compute_group, "timestamps were copied on a list that runs no kernels");
  const auto copy = [to, event = events[0]] {
    std::memcpy(to, &event->whole, sizeof event->whole);
  };
  auto needs = allocations_at({to});
  needs.push_back(events[0]);
  return append(list, {{waits, waits + count}, signal, needs, copy});
}

ze_result_t zeCommandListAppendWaitOnEvents(List list, uint32_t count, Event* waits) {
  STANDIN_ENTER();
  if (waits == nullptr) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  return append(list, {{waits, waits + count}});
}

ze_result_t zeCommandListAppendEventReset(List list, Event event) {
  STANDIN_ENTER();
  return append(list, {.needs = {event}, .action = [event] { event->signalled = false; }});
}

}  // namespace

ze_result_t append(List list, Command command) {
  if (list->closed) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  expect(command.signal == nullptr || command.signal->pool()->parent == list->parent,
         "an event belongs to another context than its list");
  script().capturing |= std::exchange(script().joins_capture, false);
  if (list->engine && script().capturing) {
    observations().captured_signals.push_back(command.signal);
    captured_commands().push_back(std::move(command));
    return ZE_RESULT_SUCCESS;
  }
  for (Event awaited : command.waits) {
    if (!list->engine) awaited->counter_based = false;
  }
  if (command.signal != nullptr) {
    if (command.signal->made_counter_based) {
      command.use = ++command.signal->latest_use;
      command.signal->signalled = false;
    }
    if (command.signal->scope != 0 &&
        !(command.signal->made_counter_based && (command.takes_time || command.action)))
      ++observations().cache_flushes;
    if (command.signal->scope != 0 && command.is_kernel) ++observations().fenced_kernels;
    command.signal->has_output = command.is_kernel;
    command.signal->counter_based =
        list->in_order && list->engine && command.signal->counter_based.value_or(true);
    const std::size_t tiles =
        command.is_kernel ? std::max<std::size_t>(list->device->tiles.size(), 1) : 1;
    command.signal->packets.resize(script().timestamp_packets.value_or(tiles));
    command.signal->forgot_packets = false;
  }
  if (list->engine) {
    list->engine->submit(std::move(command), {list});
    if (list->synchronous) return wait_until([&] { return list->uses == 0; }, UINT64_MAX);
  } else {
    list->commands.push_back(std::move(command));
  }
  return ZE_RESULT_SUCCESS;
}

}  // namespace standin::ze

STANDIN_TABLE(zeGetCommandListProcAddrTable, ze_command_list_dditable_t) {
  table.pfnCreate = standin::ze::zeCommandListCreate;
  table.pfnCreateImmediate = standin::ze::zeCommandListCreateImmediate;
  table.pfnDestroy = standin::ze::destroy;
  table.pfnClose = standin::ze::zeCommandListClose;
  table.pfnReset = standin::ze::zeCommandListReset;
  table.pfnAppendLaunchKernel = standin::ze::zeCommandListAppendLaunchKernel;
  table.pfnAppendLaunchCooperativeKernel = [](ze_command_list_handle_t list, auto... rest) {
    list->cooperative = true;
    return standin::ze::zeCommandListAppendLaunchKernel(list, rest...);
  };
  table.pfnAppendLaunchKernelIndirect = standin::ze::zeCommandListAppendLaunchKernel;
  table.pfnAppendImageCopyFromMemory = standin::ze::zeCommandListAppendImageCopyFromMemory;
  table.pfnAppendImageCopyToMemory = standin::ze::zeCommandListAppendImageCopyToMemory;
  table.pfnAppendMemoryCopy = standin::ze::zeCommandListAppendMemoryCopy;
  table.pfnAppendMemoryFill = standin::ze::zeCommandListAppendMemoryFill;
  table.pfnAppendBarrier = standin::ze::zeCommandListAppendBarrier;
  table.pfnAppendQueryKernelTimestamps = standin::ze::zeCommandListAppendQueryKernelTimestamps;
  table.pfnAppendWaitOnEvents = standin::ze::zeCommandListAppendWaitOnEvents;
  table.pfnAppendEventReset = standin::ze::zeCommandListAppendEventReset;
}
