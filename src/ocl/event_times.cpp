#include "ocl/event_times.hpp"

#include "ocl/info.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl {
namespace {

Result<Timestamps> times_of_finished(const Dispatch& cl, cl_event event) {
  Timestamps times;
  const cl_int status = detail::read_times(cl, event, times);
  if (status == CL_PROFILING_INFO_NOT_AVAILABLE) {
    return make_error(ErrorKind::unsupported, "the queue lacks CL_QUEUE_PROFILING_ENABLE");
  }
  OCLZE_TRY(check("clGetEventProfilingInfo", status));
  if (detail::are_usable(times)) return times;
  return make_error(ErrorKind::driver, "the driver gave no usable start and end");
}

/// An error says why the command will never have times.
Result<bool> has_finished(const Dispatch& cl, cl_event event) {
  const cl_int state = OCLZE_TRY(info<cl_int>(cl, event, CL_EVENT_COMMAND_EXECUTION_STATUS));
  if (state >= CL_COMPLETE) return state == CL_COMPLETE;
  return make_error(ErrorKind::driver, "the command failed with {}", status_name(state));
}

}  // namespace

Progress progress_of(const Dispatch& cl, cl_event event, bool flushes) {
  const auto state = info<cl_int>(cl, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  if (!state || *state < CL_COMPLETE) return Progress::failed;
  if (*state == CL_COMPLETE) return Progress::finished;
  // Only while a command is waiting in it is it certain that its queue still exists.
  if (flushes && *state == CL_QUEUED) {
    if (const auto queue = info<cl_command_queue>(cl, event, CL_EVENT_COMMAND_QUEUE))
      cl.clFlush(*queue);
  }
  return Progress::running;
}

Question question_about(const Dispatch& cl, cl_event event) {
  if (cl.clRetainEvent(event) != CL_SUCCESS) return [](bool) { return Progress::running; };
  return [&cl, held = std::shared_ptr<_cl_event>(own(cl, event))](bool flushes) {
    return progress_of(cl, held.get(), flushes);
  };
}

std::optional<Result<Timestamps>> read_after_state(const Dispatch& cl, cl_event event) {
  const auto finished = has_finished(cl, event);
  if (!finished) return finished.error();
  return *finished ? std::optional(times_of_finished(cl, event)) : std::nullopt;
}

}  // namespace oclze::ocl
