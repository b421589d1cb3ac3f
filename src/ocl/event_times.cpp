#include "ocl/event_times.hpp"

#include "ocl/info.hpp"

namespace oclze::ocl {
namespace {

cl_int read_times(const Dispatch& cl, cl_event event, Timestamps& times) {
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

bool are_usable(const Timestamps& times) {
  return times.start_ns != 0 && times.end_ns >= times.start_ns;
}

Result<Timestamps> times_of_finished(const Dispatch& cl, cl_event event) {
  Timestamps times;
  const cl_int status = read_times(cl, event, times);
  if (status == CL_PROFILING_INFO_NOT_AVAILABLE) {
    return make_error(ErrorKind::unsupported, "the queue lacks CL_QUEUE_PROFILING_ENABLE");
  }
  OCLZE_TRY(check("clGetEventProfilingInfo", status));
  if (are_usable(times)) return times;
  return make_error(ErrorKind::driver, "the driver gave no usable start and end");
}

}  // namespace

Result<bool> has_finished(const Dispatch& cl, cl_event event) {
  const cl_int state = OCLZE_TRY(info<cl_int>(cl, event, CL_EVENT_COMMAND_EXECUTION_STATUS));
  if (state >= CL_COMPLETE) return state == CL_COMPLETE;
  return make_error(ErrorKind::driver, "the command failed with {}", status_name(state));
}

std::optional<Result<Timestamps>> read_event(const Dispatch& cl, cl_event event,
                                             bool is_intel_gpu) {
  // Only a finished command has an end time, so asking for its state can usually be skipped.
  // Intel's GPU drivers are the exception: the newest waits here for a running command, and the
  // older ones give times for a failed command.
  Timestamps times;
  if (!is_intel_gpu && read_times(cl, event, times) == CL_SUCCESS && are_usable(times)) [[likely]]
    return times;

  const auto finished = has_finished(cl, event);
  if (!finished) return finished.error();
  return *finished ? std::optional(times_of_finished(cl, event)) : std::nullopt;
}

}  // namespace oclze::ocl
