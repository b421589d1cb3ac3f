#pragma once

#include <optional>

#include <oclze/profile_record.hpp>

#include "ocl/loader.hpp"
#include "profile/backlog_of.hpp"

namespace oclze::ocl {

/// How many commands gather before they are polled without a wait. NVIDIA's driver takes four times
/// as long to answer before the program has waited, so polling is put off for as long as possible.
inline constexpr std::size_t commands_between_polls = 2048;

/// Asks for a command's state. With `flushes`, one that is still queued is sent on its way.
Progress progress_of(const Dispatch& cl, cl_event event, bool flushes);
Question question_about(const Dispatch& cl, cl_event event);

namespace detail {

[[gnu::always_inline]] inline cl_int read_times(const Dispatch& cl, cl_event event,
                                                Timestamps& times) {
  cl_int status = CL_SUCCESS;
  const auto read = [&](cl_profiling_info name, std::uint64_t& time) {
    if (status == CL_SUCCESS)
      status = cl.clGetEventProfilingInfo(event, name, sizeof time, &time, nullptr);
  };
  read(CL_PROFILING_COMMAND_END, times.end_ns);
  read(CL_PROFILING_COMMAND_START, times.start_ns);
  read(CL_PROFILING_COMMAND_SUBMIT, times.submit_ns);
  read(CL_PROFILING_COMMAND_QUEUED, times.queued_ns);
  return status;
}

inline bool are_usable(const Timestamps& times) {
  return times.start_ns != 0 && times.end_ns >= times.start_ns;
}

}  // namespace detail

/// Reads the times of a command that has ended well, without asking for its state: only such a
/// command has an end time. Gives false for any other, and on Intel's GPUs. Their newest driver
/// would wait here for a running command, and the older ones give times for a failed one.
[[gnu::always_inline]] inline bool read_at_once(const Dispatch& cl, cl_event event,
                                                bool is_intel_gpu, Timestamps& times) {
  return !is_intel_gpu && detail::read_times(cl, event, times) == CL_SUCCESS &&
         detail::are_usable(times);
}

/// Gives a command's times on the device's clock, or the reason that it has none. Gives nothing
/// while the command is running.
std::optional<Result<Timestamps>> read_after_state(const Dispatch& cl, cl_event event);

}  // namespace oclze::ocl
