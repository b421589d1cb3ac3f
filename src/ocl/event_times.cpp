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

}  // namespace

Result<bool> has_finished(const Dispatch& cl, cl_event event) {
  const cl_int state = OCLZE_TRY(info<cl_int>(cl, event, CL_EVENT_COMMAND_EXECUTION_STATUS));
  if (state >= CL_COMPLETE) return state == CL_COMPLETE;
  return make_error(ErrorKind::driver, "the command failed with {}", status_name(state));
}

Result<Timestamps> device_times(const Dispatch& cl, cl_event event) {
  Timestamps times;
  const cl_int status = read_times(cl, event, times);
  if (status == CL_PROFILING_INFO_NOT_AVAILABLE) {
    return make_error(ErrorKind::unsupported, "the queue lacks CL_QUEUE_PROFILING_ENABLE");
  }
  OCLZE_TRY(check("clGetEventProfilingInfo", status));
  if (are_usable(times)) return times;
  return make_error(ErrorKind::driver, "the driver gave no usable start and end");
}

std::optional<Result<Timestamps>> times_if_over(const Dispatch& cl, cl_event event) {
  const auto finished = has_finished(cl, event);
  if (finished && !*finished) return std::nullopt;
  return finished ? device_times(cl, event) : finished.error();
}

bool try_device_times(const Dispatch& cl, cl_event event, Timestamps& times) {
  return read_times(cl, event, times) == CL_SUCCESS && are_usable(times);
}

}  // namespace oclze::ocl
