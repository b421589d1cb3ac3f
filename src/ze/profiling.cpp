#include <bit>

#include <oclze/ze/profiling.hpp>

#include "base/hash.hpp"
#include "base/kernel_names.hpp"
#include "base/launch_shape.hpp"
#include "ze/kernel.hpp"
#include "ze/list_timer.hpp"
#include "ze/pending_event.hpp"

namespace oclze::ze {
namespace {

Result<void> append(Profiler& profiler, CommandList& list, ProfileRecord record,
                    const LaunchEvents& events, const ListTimer::Append& append_command) {
  ListTimer* timer = OCLZE_TRY(ListAccess::timer_of(list));
  if (!profiler.enabled()) return append_command(events.signal, WaitList(events.wait_for));
  OCLZE_TRY(timer->append(core_of(profiler), std::move(record), events, append_command));
  return {};
}

/// The size of the binary helps to tell a module from an earlier one that had its handle.
std::uint64_t identify_module(const Dispatch& ze, const KernelRef& kernel,
                              ze_device_handle_t device) {
  std::size_t size = 0;
  if (kernel.module != nullptr) ze.zeModuleGetNativeBinary(kernel.module, &size, nullptr);
  const std::array<const void*, 2> handles{
      kernel.module != nullptr ? static_cast<const void*>(kernel.module) : kernel.handle, device};
  return Hasher()
      .add({static_cast<const void*>(handles.data()), sizeof handles})
      .add_number(size)
      .value();
}

Result<void> append_launch(const Dispatch& ze, ProfilerCore& profiler, CommandList& list,
                           const KernelRef& reference, const Range& global, const Grid& grid,
                           const LaunchEvents& events) {
  ze_kernel_handle_t kernel = reference.handle;
  ListTimer* timer = OCLZE_TRY(ListAccess::timer_of(list));
  const auto launch = [&](ze_event_handle_t signal, WaitList waits) {
    return OCLZE_ZE_CALL(ze, zeCommandListAppendLaunchKernel, list, kernel, &grid.groups, signal,
                         waits.count, waits.first);
  };
  std::string name = kernel_name(ze, kernel).value_or(unnamed_kernel);
  const LaunchShape shape{global, range_of(grid.group_size.data(), global.dimensions())};
  // A regular list would repeat one choice at every execution, so all of its launches are timed.
  Draw draw = timer->setup().kind == ListKind::immediate ? profiler.draw(name, shape) : Draw();
  if (draw.pick == Pick::passed_over) {
    OCLZE_TRY(launch(events.signal, WaitList(events.wait_for)));
    profiler.pass_over(name, draw);
    return {};
  }
  ProfileRecord record{
      .name = std::move(name), .shape = shape, .resources = resources_of(ze, kernel).value_or({})};
  draw.program = identify_module(ze, reference, timer->setup().device);
  OCLZE_TRY(timer->append(profiler, std::move(record), events, std::cref(launch), draw));
  return {};
}

ListTimer::Append barrier_on(const Dispatch& ze, ze_command_list_handle_t list) {
  return [&ze, list](ze_event_handle_t signal, WaitList /*none*/) {
    return OCLZE_ZE_CALL(ze, zeCommandListAppendBarrier, list, signal, 0, nullptr);
  };
}

}  // namespace

Result<void> enqueue(Profiler& profiler, CommandList& list, KernelRef kernel,
                     const LaunchShape& shape, const LaunchEvents& events) {
  if (!profiler.enabled()) return enqueue(list, kernel, shape, events);
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    const auto grid = prepare_launch(ze, kernel, shape);
    if (!grid) return explained(ze, kernel, shape, grid.error());
    return explained(
        ze, kernel, shape,
        append_launch(ze, core_of(profiler), list, kernel, shape.global, *grid, events));
  });
}

Result<void> copy(Profiler& profiler, CommandList& list, void* destination, const void* source,
                  std::size_t bytes, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    OCLZE_TRY(require(destination, "destination"));
    OCLZE_TRY(require(source, "source"));
    return append(profiler, list, {.name = "memory copy", .bytes = bytes}, events,
                  [&](ze_event_handle_t signal, WaitList waits) {
                    return OCLZE_ZE_CALL(ze, zeCommandListAppendMemoryCopy, list, destination,
                                         source, bytes, signal, waits.count, waits.first);
                  });
  });
}

Result<void> fill(Profiler& profiler, CommandList& list, void* destination, ByteView pattern,
                  std::size_t bytes, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    OCLZE_TRY(require(destination, "destination"));
    if (!std::has_single_bit(pattern.size())) {
      return make_error(ErrorKind::invalid_argument,
                        "a fill pattern of {} bytes is not a power of two", pattern.size());
    }
    return append(profiler, list, {.name = "memory fill", .bytes = bytes}, events,
                  [&](ze_event_handle_t signal, WaitList waits) {
                    return OCLZE_ZE_CALL(ze, zeCommandListAppendMemoryFill, list, destination,
                                         pattern.data(), pattern.size(), bytes, signal, waits.count,
                                         waits.first);
                  });
  });
}

Result<void> execute(Profiler& profiler, ze_command_queue_handle_t queue, CommandList& list,
                     ze_fence_handle_t fence, std::chrono::milliseconds timeout) {
  return guarded([&]() -> Result<void> {
    OCLZE_TRY(require(queue, "queue"));
    ListTimer* timer = OCLZE_TRY(ListAccess::timer_of(list));
    return timer->execute(profiler.enabled() ? &core_of(profiler) : nullptr, queue, fence, timeout);
  });
}

Result<void> track(Profiler& profiler, ze_device_handle_t device, ze_event_handle_t event,
                   std::string_view name) {
  if (!profiler.enabled()) return {};
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    OCLZE_TRY(require(event, "event"));
    const DeviceClock* clock = OCLZE_TRY(DeviceClock::of(ze, device));
    core_of(profiler).add({.name = std::string(name), .device = clock->device_name()},
                          std::make_unique<PendingEvent>(*clock, event));
    return {};
  });
}

Result<Span> start(Profiler& profiler, CommandList& list, std::string_view name) {
  if (!profiler.enabled()) return Span();
  return with_loader([&](const Dispatch& ze) -> Result<Span> {
    ListTimer* timer = OCLZE_TRY(ListAccess::timer_of(list));
    Span span;
    span.name_ = name;
    span.marker_ =
        OCLZE_TRY(timer->append(core_of(profiler), std::nullopt, {}, barrier_on(ze, list)));
    return span;
  });
}

Result<void> stop(Profiler& profiler, CommandList& list, Span span) {
  if (!span.marker_) return {};
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    ListTimer* timer = OCLZE_TRY(ListAccess::timer_of(list));
    if (!timer->can_end_span(*span.marker_)) {
      return make_error(ErrorKind::invalid_argument, "'{}' was not started on this list",
                        span.name_);
    }
    OCLZE_TRY(timer->append(core_of(profiler), ProfileRecord{.name = std::move(span.name_)}, {},
                            barrier_on(ze, list), {}, std::move(span.marker_)));
    return {};
  });
}

}  // namespace oclze::ze
