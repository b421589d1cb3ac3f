#include "ocl/profiling.hpp"

#include <oclze/ocl/profiling.hpp>

#include "device/simulated.hpp"
#include "ocl/info.hpp"
#include "ocl/launch.hpp"
#include "ocl/profiled_objects.hpp"
#include "profile/core.hpp"

namespace oclze::ocl {
namespace {

using KnownQueue = ProfiledObjects::Queue;

Result<Owned<cl_event>> retain(const Dispatch& cl, cl_event event) {
  OCLZE_TRY(OCLZE_CL_CALL(cl, clRetainEvent, event));
  return own(cl, event);
}

/// A thread has a backlog of launches for each queue, and one of tracked events.
template <class Reader>
BacklogOf<Reader>& backlog_of(const Dispatch& cl, Shard& shard, cl_command_queue handle,
                              const KnownQueue& queue) {
  constexpr bool is_tracked = std::is_same_v<Reader, TrackedReader>;
  const bool in_order = queue.in_order && !is_tracked;
  const RootDevice& root = *queue.root;
  const Key key = Key(is_tracked ? 2 : in_order).add_address(handle).add_address(&root);
  return shard.backlog<Reader>(key, rules_for(root.traits, in_order), [&](FindingsSink sink) {
    return Reader(cl, root.handle, root.traits, std::move(sink));
  });
}

/// Enqueues on a queue that the driver says nothing about. The command is counted if it runs
/// anyway.
[[gnu::noinline]] Result<void> enqueue_untimed(Shard& shard, std::string_view name,
                                               cl_event* signal,
                                               const EnqueueCommand& enqueue_command,
                                               const Error& reason) {
  OCLZE_TRY(enqueue_command(signal));
  static_cast<void>(guarded([&]() -> Result<void> {
    shard.finish_untimed(shard.count(shard.site(name, ""), {}, host_tick_ns()), reason.message);
    return {};
  }));
  return {};
}

/// Enqueues a command with an event, and follows that. `site_on(queue)` gives its CountedSite.
template <class Enqueue, class SiteOn>
[[gnu::always_inline]] inline Result<void> enqueue_timed(
    const Dispatch& cl, Shard& shard, cl_command_queue handle, std::string_view name, Draw draw,
    cl_event* signal, const Enqueue& enqueue_command, const SiteOn& site_on) {
  auto& objects = shard.objects<ProfiledObjects>(Api::opencl);
  KnownQueue* queue = objects.find_queue(cl, handle);
  if (queue == nullptr) [[unlikely]] {
    const auto added = objects.queue(cl, handle);
    if (!added) return enqueue_untimed(shard, name, signal, enqueue_command, added.error());
    queue = *added;
  }
  const std::uint64_t tick_ns = host_tick_ns();
  Bracket call;
  if (ProfiledObjects::brackets(cl, handle, *queue, tick_ns)) call.before_ns = host_time_ns();
  cl_event event = nullptr;
  OCLZE_TRY(enqueue_command(&event));
  if (call.before_ns != 0) call.after_ns = host_time_ns();
  if (signal != nullptr) *signal = event;
  const bool is_held = signal == nullptr || cl.clRetainEvent(event) == CL_SUCCESS;
  auto ours = own(cl, is_held ? event : nullptr);

  try {
    Launch launch = shard.count(site_on(*queue), draw, tick_ns);
    if (is_held && !queue->root->simulated) [[likely]] {
      shard.follow(backlog_of<EventReader<FindingsSink>>(cl, shard, handle, *queue),
                   {std::move(launch), std::move(ours), call, draw.ticket}, tick_ns);
    } else {
      shard.finish_untimed(std::move(launch), is_held ? simulated_reason : "clRetainEvent failed");
    }
  } catch (const std::bad_alloc&) {
    // The driver has the command, and no failure of ours may make the caller think otherwise.
  }
  return {};
}

/// Gives an error only if nothing was enqueued. Inlined, its frame would cost a disabled profiler.
[[gnu::noinline, gnu::flatten]] Result<void> enqueue_profiled(
    const Dispatch& cl, Profiler& profiler, cl_command_queue handle, cl_kernel kernel,
    const LaunchShape& shape, const LaunchEvents& events) {
  const ProfilerCore::Lease shard(core_of(profiler));
  auto& objects = shard->objects<ProfiledObjects>(Api::opencl);
  auto& known = objects.kernel(cl, kernel);
  const Draw draw = shard->draw(Key(known.name_key).add_address(known.program).value(), shape);
  const auto launch = [&](cl_event* event) {
    return enqueue(cl, handle, kernel, shape, events.wait_for, event);
  };
  if (draw.pick == Pick::passed_over) {
    OCLZE_TRY(launch(events.signal));
    shard->pass_over(known.name, known.name_key, draw);
    return {};
  }
  const auto site_on = [&](const KnownQueue& queue) -> CountedSite& {
    const auto [subject, local_bytes] = objects.describe(cl, kernel, known, queue);
    return shard->site(subject, &shape, local_bytes);
  };
  return enqueue_timed(cl, *shard, handle, known.name, draw, events.signal, launch, site_on);
}

/// Gives a marker whose times relate the two clocks. Gives null if the last one has done that
/// lately, or if the driver refuses a marker.
std::shared_ptr<Marker> marker_for(const Dispatch& cl, cl_command_queue handle, KnownQueue& queue,
                                   Backlog& backlog) {
  // Clocks drift apart by some microseconds a second.
  constexpr std::uint64_t lifetime_ns = 1'000'000'000;
  if (queue.marked_for.lock().get() == &backlog &&
      host_time_ns() - queue.marked_at_ns < lifetime_ns)
    return queue.marker.lock();
  auto marker = enqueue_marker(cl, handle).value_or(nullptr);
  if (!marker) return nullptr;
  queue.marker = marker;
  queue.marked_for = backlog.weak_from_this();
  queue.marked_at_ns = marker->call.before_ns;
  return marker;
}

/// Follows a command of the queue that has `event`. `complete(work, queue)` gives it its events.
template <class Complete>
Result<void> follow_tracked(const Dispatch& cl, Profiler& profiler, cl_event event,
                            std::string_view name, Complete&& complete) {
  cl_command_queue handle = OCLZE_TRY(info<cl_command_queue>(cl, event, CL_EVENT_COMMAND_QUEUE));
  if (handle == nullptr)
    return make_error(ErrorKind::invalid_argument, "a user event has no times");
  const ProfilerCore::Lease shard(core_of(profiler));
  KnownQueue& queue = *OCLZE_TRY(shard->objects<ProfiledObjects>(Api::opencl).queue(cl, handle));
  TrackedReader::Work work;
  OCLZE_TRY(complete(work, handle));
  work.known_at_ns = host_time_ns();
  const std::uint64_t tick_ns = host_tick_ns();
  work.slot = shard->count(shard->site(name, queue.root->traits.identity.name), {}, tick_ns);
  if (queue.root->simulated) {
    shard->finish_untimed(std::move(work.slot), simulated_reason);
    return {};
  }
  auto& backlog = backlog_of<TrackedReader>(cl, *shard, handle, queue);
  if (!work.marker) work.marker = marker_for(cl, handle, queue, backlog);
  shard->follow(backlog, std::move(work), tick_ns);
  return {};
}

}  // namespace

Result<void> enqueue_transfer(const Dispatch& cl, Profiler& profiler, cl_command_queue queue,
                              std::string_view name, std::size_t bytes, cl_event* signal,
                              const EnqueueCommand& enqueue_command) {
  const ProfilerCore::Lease shard(core_of(profiler));
  const auto site_on = [&](const KnownQueue& known) -> CountedSite& {
    return shard->site(name, known.root->traits.identity.name, bytes);
  };
  return enqueue_timed(cl, *shard, queue, name, {}, signal, enqueue_command, site_on);
}

Result<void> enqueue(Profiler& profiler, cl_command_queue queue, cl_kernel kernel,
                     const LaunchShape& shape, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& cl) {
    if (profiler.enabled()) return enqueue_profiled(cl, profiler, queue, kernel, shape, events);
    return enqueue(cl, queue, kernel, shape, events.wait_for, events.signal);
  });
}

Result<void> track(Profiler& profiler, cl_event event, std::string_view name) {
  if (!profiler.enabled()) return {};
  return with_loader([&](const Dispatch& cl) {
    const auto hold = [&](TrackedReader::Work& work, cl_command_queue /*queue*/) -> Result<void> {
      work.event = OCLZE_TRY(retain(cl, event));
      return {};
    };
    return follow_tracked(cl, profiler, event, name, hold);
  });
}

Result<Span> start(Profiler& profiler, cl_command_queue queue, std::string_view name) {
  if (!profiler.enabled()) return Span();
  return with_loader([&](const Dispatch& cl) -> Result<Span> {
    const auto marker = OCLZE_TRY(enqueue_marker(cl, queue));
    // Left in the queue, the marker would run only together with what follows it.
    OCLZE_TRY(OCLZE_CL_CALL(cl, clFlush, queue));
    Span span;
    span.name_ = name;
    span.marker_.reset(marker->event.release());
    return span;
  });
}

Result<void> stop(Profiler& profiler, Span span) {
  if (span.marker_ == nullptr) return {};
  return with_loader([&](const Dispatch& cl) {
    const auto mark_end = [&](TrackedReader::Work& work, cl_command_queue queue) -> Result<void> {
      work.marker = OCLZE_TRY(enqueue_marker(cl, queue));
      cl.clFlush(queue);  // Or the span would last until the queue is next flushed.
      work.event = OCLZE_TRY(retain(cl, work.marker->event.get()));
      work.since = own(cl, span.marker_.release());
      return {};
    };
    return follow_tracked(cl, profiler, span.marker_, span.name_, mark_end);
  });
}

}  // namespace oclze::ocl
