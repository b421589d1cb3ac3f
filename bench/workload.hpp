#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include <oclze/ocl/handle.hpp>
#include <oclze/profiler.hpp>

namespace bench {

enum class Mode {
  bare,         ///< The driver's own call, with no event.
  floor,        ///< The program asks for an event a launch, and reads its times.
  library,      ///< Through a Profiler.
  library_off,  ///< Through a Profiler that is disabled.
};

struct Workload {
  Mode mode = Mode::bare;
  std::size_t threads = 1;
  /// Of all threads together.
  std::size_t launches = 100'000;
  /// Launches between waits.
  std::size_t batch = 1000;
  /// Only the library samples.
  std::uint32_t sample = 1;
  /// Kernels of several lengths, in place of an empty one.
  bool mixed = false;
  /// The library gets a kernel handle that it did not make.
  bool native_kernel = false;
  /// Each launch has a kernel that is made for it, and then released.
  bool kernel_per_launch = false;

  oclze::ProfilerOptions profiler_options() const;
};

Workload parse_workload(int argc, char** argv);

/// Makes this many launches, and waits for them.
using Batch = std::function<void(std::size_t launches)>;

/// Gives each thread a Batch of its own and warms it up. Prints the time a launch and the peak
/// memory, as JSON.
void measure(const Workload& workload, const std::function<Batch()>& prepare_thread);

std::size_t peak_memory_kib();

/// Ends the benchmark unless a driver's call succeeded.
void check(std::int64_t status);

inline cl_ulong time_of(cl_event event, cl_profiling_info which) {
  cl_ulong ns = 0;
  check(clGetEventProfilingInfo(event, which, sizeof ns, &ns, nullptr));
  return ns;
}

}  // namespace bench
