#include <oclze/ze/profiling.hpp>

#include "base/launch_shape.hpp"
#include "ze/list_timer.hpp"
#include "ze/profiled_kernels.hpp"

namespace oclze::ze {
namespace {

Result<void> append_launch(const Dispatch& ze, Profiler& profiler, CommandList& list,
                           const KernelRef& kernel, const LaunchShape& wanted,
                           const LaunchEvents& events) {
  const Grid grid = OCLZE_TRY(prepare_launch(ze, kernel, wanted));
  ListTimer* timer = OCLZE_TRY(ListAccess::timer_of(list));
  const auto launch = [&](ze_event_handle_t signal, WaitList waits) {
    return barrier_order::around(ze, list, [&] {
      return OCLZE_ZE_CALL(ze, zeCommandListAppendLaunchKernel, list, kernel.handle, &grid.groups,
                           signal, waits.count, waits.first);
    });
  };
  const ProfilerCore::Lease shard(core_of(profiler));
  const auto& known = shard->objects<ProfiledKernels>(Api::level_zero).find(ze, kernel, *timer);
  const Subject& subject = *known.subject;
  // A regular list would repeat one choice at every execution, so all of its launches are timed.
  const Draw draw =
      timer->setup().kind == ListKind::immediate ? shard->draw(subject.key, wanted) : Draw();
  if (draw.pick == Pick::passed_over) {
    OCLZE_TRY(launch(events.signal, WaitList(events.wait_for)));
    shard->pass_over(subject.name, subject.name_key, draw);
    return {};
  }
  const LaunchShape shape{wanted.global,
                          range_of(grid.group_size.data(), wanted.global.dimensions())};
  CountedSite& site =
      shard->site(known.subject, &shape, ProfiledKernels::local_bytes(ze, kernel, known));
  OCLZE_TRY(timer->append(*shard, &site, events, std::cref(launch), draw));
  return {};
}

[[gnu::noinline]]  // Or a disabled profiler would pay for this function's frame.
Result<void>
enqueue_profiled(Profiler& profiler, CommandList& list, const KernelRef& kernel,
                 const LaunchShape& shape, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& ze) {
    return explained(ze, kernel, shape, append_launch(ze, profiler, list, kernel, shape, events));
  });
}

ListTimer::Append barrier_on(const Dispatch& ze, ze_command_list_handle_t list) {
  return [&ze, list](ze_event_handle_t signal, WaitList /*none*/) {
    return OCLZE_ZE_CALL(ze, zeCommandListAppendBarrier, list, signal, 0, nullptr);
  };
}

}  // namespace

[[gnu::flatten]] Result<void> enqueue(Profiler& profiler, CommandList& list, KernelRef kernel,
                                      const LaunchShape& shape, const LaunchEvents& events) {
  if (profiler.enabled()) return enqueue_profiled(profiler, list, kernel, shape, events);
  return enqueue_plainly(list, kernel, shape, events);
}

Result<void> execute(Profiler& profiler, ze_command_queue_handle_t queue, CommandList& list,
                     ze_fence_handle_t fence, std::chrono::milliseconds timeout) {
  return guarded([&]() -> Result<void> {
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
    const ProfilerCore::Lease shard(core_of(profiler));
    follow(*shard, device, shard->site(name, clock->device_name()),
           std::make_shared<Submission>(*clock, event));
    return {};
  });
}

Result<Span> start(Profiler& profiler, CommandList& list, std::string_view name) {
  if (!profiler.enabled()) return Span();
  return with_loader([&](const Dispatch& ze) -> Result<Span> {
    ListTimer* timer = OCLZE_TRY(ListAccess::timer_of(list));
    Span span;
    span.name_ = name;
    const ProfilerCore::Lease shard(core_of(profiler));
    span.marker_ = OCLZE_TRY(timer->append(*shard, nullptr, {}, barrier_on(ze, list)));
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
    const ProfilerCore::Lease shard(core_of(profiler));
    OCLZE_TRY(timer->append(*shard, &shard->site(span.name_, timer->device_name()), {},
                            barrier_on(ze, list), {}, std::move(span.marker_)));
    return {};
  });
}

}  // namespace oclze::ze
