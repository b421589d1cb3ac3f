#pragma once

#include <string>
#include <string_view>

#include <oclze/ocl/launch.hpp>
#include <oclze/profiler.hpp>

namespace oclze::ocl {

// Times need a queue with `CL_QUEUE_PROFILING_ENABLE`. On any other, and on a simulated GPU, the
// work runs and is counted, and its record says why it has no time. None of these functions waits.

/// `enqueue`, recorded under the kernel's name. An error means that nothing was enqueued.
OCLZE_API Result<void> enqueue(Profiler& profiler, cl_command_queue queue, cl_kernel kernel,
                               const LaunchShape& shape, const LaunchEvents& events = {});

/// `launch`, recorded under the kernel's name.
template <class... Values>
Result<void> launch(Profiler& profiler, cl_command_queue queue, cl_kernel kernel,
                    const LaunchShape& shape, const Values&... values) {
  if (auto set = set_arguments(kernel, values...); !set) return set;
  return enqueue(profiler, queue, kernel, shape);
}

/// Records any command that the caller enqueued. The caller keeps its reference to the event, and
/// must still hold the event's queue: about once a second, a marker goes on it to compare clocks.
OCLZE_API Result<void> track(Profiler& profiler, cl_event event, std::string_view name);

/// Work on a queue that is being timed. Dropping it records nothing.
class Span {
  friend Result<Span> start(Profiler& profiler, cl_command_queue queue, std::string_view name);
  friend Result<void> stop(Profiler& profiler, Span span);
  std::string name_;
  Event marker_;
};

/// Times whatever is enqueued on an in-order queue from now until `stop`, with two markers. The
/// time includes any gaps in which the device is idle.
OCLZE_API Result<Span> start(Profiler& profiler, cl_command_queue queue, std::string_view name);
OCLZE_API Result<void> stop(Profiler& profiler, Span span);

}  // namespace oclze::ocl
