#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include <oclze/profiler.hpp>
#include <oclze/ze/command_list.hpp>
#include <oclze/ze/launch.hpp>
#include <oclze/ze/transfers.hpp>

namespace oclze::ze {

// On an immediate list a command is recorded at once, and on a regular list at each `execute`. Work
// that cannot be timed, as on a simulated GPU, still runs and is counted, and its record says why.
// Only `execute` waits, though an old driver may itself wait in an append to an immediate list.
//
// A profiled command signals one of the list's own events. If the caller gives one too, a barrier
// after the command signals that.

/// `enqueue`, recorded under the kernel's name.
OCLZE_API Result<void> enqueue(Profiler& profiler, CommandList& list, KernelRef kernel,
                               const LaunchShape& shape, const LaunchEvents& events = {});

/// `launch`, recorded under the kernel's name.
template <class... Values>
Result<void> launch(Profiler& profiler, CommandList& list, KernelRef kernel,
                    const LaunchShape& shape, const Values&... values) {
  if (auto set = set_arguments(kernel, values...); !set) return set;
  return enqueue(profiler, list, kernel, shape);
}

/// `execute`, which records each of the list's profiled commands.
OCLZE_API Result<void> execute(Profiler& profiler, ze_command_queue_handle_t queue,
                               CommandList& list, ze_fence_handle_t fence = nullptr,
                               std::chrono::milliseconds timeout = std::chrono::minutes(1));

/// Records a command that the caller appended, by the event that it signals. That event must be
/// from a host-visible pool with kernel timestamps, and be neither reset nor destroyed until `sync`
/// has succeeded, or the profiler has been cleared or destroyed.
OCLZE_API Result<void> track(Profiler& profiler, ze_device_handle_t device, ze_event_handle_t event,
                             std::string_view name);

struct TimedCommand;

/// Work on a list that is being timed. Dropping it records nothing. It must not outlive the list.
class Span {
  friend Result<Span> start(Profiler& profiler, CommandList& list, std::string_view name);
  friend Result<void> stop(Profiler& profiler, CommandList& list, Span span);
  std::string name_;
  std::shared_ptr<const TimedCommand> marker_;
};

/// Times whatever is appended to the list from now until `stop`, with two barriers. The time
/// includes any gaps in which the device is idle.
OCLZE_API Result<Span> start(Profiler& profiler, CommandList& list, std::string_view name);
OCLZE_API Result<void> stop(Profiler& profiler, CommandList& list, Span span);

}  // namespace oclze::ze
