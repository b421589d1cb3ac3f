#include <map>

#include <oclze/ocl/profiling.hpp>

#include "base/fork_safe_mutex.hpp"
#include "base/hash.hpp"
#include "base/immortal.hpp"
#include "device/simulated.hpp"
#include "ocl/discovery.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"
#include "ocl/launch.hpp"
#include "ocl/pending_event.hpp"
#include "profile/core.hpp"

namespace oclze::ocl {
namespace {

/// What profiling keeps about a root device. Those live as long as the process, unlike sub-devices,
/// whose handles may be reused.
struct RootDevice {
  RootDevice(cl_device_id device, DeviceTraits device_traits)
      : traits(std::move(device_traits)),
        simulated(is_simulated(traits.identity)),
        clock(device, traits) {}

  DeviceTraits traits;
  bool simulated;
  DeviceClock clock;
};

struct RootDevices {
  ForkSafeMutex mutex;
  std::map<cl_device_id, RootDevice> by_handle;
};

/// Where a queue's work runs.
struct Target {
  cl_device_id device;
  RootDevice* root;
};

Result<Target> target_of(const Dispatch& cl, cl_command_queue queue) {
  cl_device_id device = OCLZE_TRY(info<cl_device_id>(cl, queue, CL_QUEUE_DEVICE));
  auto& roots = immortal<RootDevices>();
  const std::lock_guard lock(roots.mutex);
  auto found = roots.by_handle.find(device);
  if (found == roots.by_handle.end()) {
    cl_device_id root = OCLZE_TRY(root_device(cl, device));
    found = roots.by_handle.find(root);
    if (found == roots.by_handle.end()) {
      auto traits = OCLZE_TRY(device_traits(cl, root));
      found = roots.by_handle.try_emplace(root, root, std::move(traits)).first;
    }
  }
  return Target{device, &found->second};
}

/// Hands the profiler a command that the driver has accepted. `how` goes to PendingEvent.
template <class... How>
void follow(const Dispatch& cl, Profiler& profiler, RootDevice& root, ProfileRecord&& record,
            Draw draw, How&&... how) {
  record.device = root.traits.identity.name;
  std::unique_ptr<PendingWork> work;
  if (root.simulated) {
    record.untimed_reason = simulated_reason;
  } else {
    work = std::make_unique<PendingEvent>(cl, root.clock, std::forward<How>(how)...);
  }
  core_of(profiler).add(std::move(record), std::move(work), draw);
}

Result<Owned<cl_event>> retain(const Dispatch& cl, cl_event event) {
  OCLZE_TRY(OCLZE_CL_CALL(cl, clRetainEvent, event));
  return own(cl, event);
}

Result<cl_command_queue> queue_of(const Dispatch& cl, cl_event event) {
  cl_command_queue queue = OCLZE_TRY(info<cl_command_queue>(cl, event, CL_EVENT_COMMAND_QUEUE));
  if (queue == nullptr) return make_error(ErrorKind::invalid_argument, "a user event has no times");
  return queue;
}

/// A handle alone does not do, since a released program's is soon used again.
std::optional<std::uint64_t> identify_program(const Dispatch& cl, ProfilerCore& core,
                                              std::string_view name, cl_kernel kernel,
                                              cl_device_id device) {
  cl_program program = info<cl_program>(cl, kernel, CL_KERNEL_PROGRAM).value_or(nullptr);
  if (!core.is_new_to(name, program)) return std::nullopt;
  Hasher hash;
  hash.add_number(reinterpret_cast<std::uintptr_t>(program))
      .add_number(reinterpret_cast<std::uintptr_t>(device));
  hash.add(info<std::string>(cl, program, device, CL_PROGRAM_BUILD_OPTIONS).value_or(""));
  return hash.add(info<std::string>(cl, program, CL_PROGRAM_SOURCE).value_or("")).value();
}

[[gnu::noinline]]  // Or a disabled profiler would pay for this function's frame.
Result<void>
enqueue_profiled(const Dispatch& cl, Profiler& profiler, cl_command_queue queue, cl_kernel kernel,
                 const LaunchShape& shape, const LaunchEvents& events) {
  ProfilerCore& core = core_of(profiler);
  std::string name = name_or_unnamed(cl, kernel);
  Draw draw = core.draw(name, shape);
  if (draw.pick == Pick::passed_over) {
    OCLZE_TRY(enqueue(cl, queue, kernel, shape, events.wait_for, events.signal));
    core.pass_over(name, draw);
    return {};
  }

  cl_event event = nullptr;
  const std::uint64_t before_ns = host_time_ns();
  OCLZE_TRY(enqueue(cl, queue, kernel, shape, events.wait_for, &event));
  const Bracket call{before_ns, host_time_ns()};
  if (events.signal != nullptr) *events.signal = event;

  try {
    auto ours = events.signal != nullptr ? retain(cl, event) : own(cl, event);
    ProfileRecord record{.name = std::move(name), .shape = shape};
    const auto target = target_of(cl, queue);
    if (target && ours) {
      record.resources = resources_of(cl, kernel, target->device, target->root->traits);
      draw.program = identify_program(cl, core, record.name, kernel, target->device);
      follow(cl, profiler, *target->root, std::move(record), draw,
             Enqueued{*std::move(ours), call});
    } else {
      record.untimed_reason = (target ? ours.error() : target.error()).message;
      core.add(std::move(record));
    }
  } catch (const std::bad_alloc&) {
    // The driver has the launch, and no failure of ours may make the caller think otherwise.
  }
  return {};
}

}  // namespace

Result<void> enqueue(Profiler& profiler, cl_command_queue queue, cl_kernel kernel,
                     const LaunchShape& shape, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& cl) {
    if (profiler.enabled()) return enqueue_profiled(cl, profiler, queue, kernel, shape, events);
    return enqueue(cl, queue, kernel, shape, events.wait_for, events.signal);
  });
}

Result<void> track(Profiler& profiler, cl_event event, std::string_view name) {
  if (!profiler.enabled()) return {};
  return with_loader([&](const Dispatch& cl) -> Result<void> {
    cl_command_queue queue = OCLZE_TRY(queue_of(cl, event));
    const auto target = OCLZE_TRY(target_of(cl, queue));
    auto ours = OCLZE_TRY(retain(cl, event));
    follow(cl, profiler, *target.root, {.name = std::string(name)}, {}, std::move(ours), queue);
    return {};
  });
}

Result<Span> start(Profiler& profiler, cl_command_queue queue, std::string_view name) {
  if (!profiler.enabled()) return Span();
  return with_loader([&](const Dispatch& cl) -> Result<Span> {
    auto marker = OCLZE_TRY(enqueue_marker(cl, queue));
    // Left in the queue, the marker would run only together with what follows it.
    OCLZE_TRY(OCLZE_CL_CALL(cl, clFlush, queue));
    Span span;
    span.name_ = name;
    span.marker_.reset(marker.event.release());
    return span;
  });
}

Result<void> stop(Profiler& profiler, Span span) {
  if (span.marker_ == nullptr) return {};
  return with_loader([&](const Dispatch& cl) -> Result<void> {
    cl_command_queue queue = OCLZE_TRY(queue_of(cl, span.marker_));
    const auto target = OCLZE_TRY(target_of(cl, queue));
    auto marker = OCLZE_TRY(enqueue_marker(cl, queue));
    cl.clFlush(queue);  // Or the span would last until the queue is next flushed.
    follow(cl, profiler, *target.root, {.name = std::move(span.name_)}, {}, std::move(marker),
           own(cl, span.marker_.release()));
    return {};
  });
}

}  // namespace oclze::ocl
