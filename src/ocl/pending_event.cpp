#include "ocl/pending_event.hpp"

#include <algorithm>

#include "ocl/info.hpp"

namespace oclze::ocl {
namespace {

/// A marker may be stuck behind unrelated work. The duration is exact without it; only the
/// command's place on the host's clock is rougher.
constexpr std::uint64_t marker_grace_ns = 100'000'000;

Result<cl_int> status_of(const Dispatch& cl, cl_event event) {
  return info<cl_int>(cl, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

bool is_running(const Result<cl_int>& status) { return status && *status > CL_COMPLETE; }

Result<cl_ulong> time_of(const Dispatch& cl, cl_event event, cl_profiling_info name) {
  auto time = OCLZE_CL_INFO(cl_ulong, cl, clGetEventProfilingInfo, event, name);
  if (!time && time.error().native_code == CL_PROFILING_INFO_NOT_AVAILABLE) {
    return make_error(ErrorKind::unsupported, "the queue lacks CL_QUEUE_PROFILING_ENABLE");
  }
  return time;
}

Result<Timestamps> device_times(const Dispatch& cl, cl_event event) {
  Timestamps times;
  times.queued_ns = OCLZE_TRY(time_of(cl, event, CL_PROFILING_COMMAND_QUEUED));
  times.submit_ns = OCLZE_TRY(time_of(cl, event, CL_PROFILING_COMMAND_SUBMIT));
  times.start_ns = OCLZE_TRY(time_of(cl, event, CL_PROFILING_COMMAND_START));
  times.end_ns = OCLZE_TRY(time_of(cl, event, CL_PROFILING_COMMAND_END));
  if (times.start_ns == 0 || times.end_ns < times.start_ns) {
    return make_error(ErrorKind::driver, "the driver gave no usable start and end");
  }
  return times;
}

}  // namespace

PendingEvent::PendingEvent(const Dispatch& cl, DeviceClock& clock, Enqueued command,
                           Owned<cl_event> since)
    : cl_(cl),
      clock_(clock),
      event_(std::move(command.event)),
      since_(std::move(since)),
      known_at_ns_(command.call.after_ns),
      call_(command.call) {}

PendingEvent::PendingEvent(const Dispatch& cl, DeviceClock& clock, Owned<cl_event> event,
                           cl_command_queue queue)
    : cl_(cl),
      clock_(clock),
      event_(std::move(event)),
      known_at_ns_(host_time_ns()),
      probe_(clock.probe(cl, queue)) {}

bool PendingEvent::collect(ProfileRecord& record) {
  const auto status = status_of(cl_, event_.get());
  if (is_running(status)) return false;
  if (!status || *status != CL_COMPLETE) {
    record.untimed_reason =
        status ? "the command failed with " + status_name(*status) : status.error().message;
    return true;
  }
  if (probe_ && is_running(status_of(cl_, probe_->event.get()))) {
    if (host_time_ns() - known_at_ns_ < marker_grace_ns) return false;
    probe_.reset();
  }

  if (const auto times = host_times()) {
    record.timestamps = *times;
  } else {
    record.untimed_reason = times.error().message;
  }
  return true;
}

Result<Timestamps> PendingEvent::host_times() {
  auto times = OCLZE_TRY(device_times(cl_, event_.get()));
  if (call_) clock_.observe(cl_, times.queued_ns, *call_);
  if (probe_) {
    const auto queued = time_of(cl_, probe_->event.get(), CL_PROFILING_COMMAND_QUEUED);
    clock_.observe(cl_, queued.value_or(0), probe_->call);
  }
  if (since_) {
    const auto first = OCLZE_TRY(device_times(cl_, since_.get()));
    times = {first.queued_ns, first.submit_ns, std::min(first.end_ns, times.end_ns), times.end_ns};
  }
  return clock_.to_host(times, known_at_ns_);
}

void PendingEvent::flush() {
  // Only while a command is waiting in it can we be sure that its queue still exists.
  cl_event last = probe_ ? probe_->event.get() : event_.get();
  if (status_of(cl_, last).value_or(CL_COMPLETE) != CL_QUEUED) return;
  if (const auto queue = info<cl_command_queue>(cl_, last, CL_EVENT_COMMAND_QUEUE)) {
    cl_.clFlush(*queue);
  }
}

}  // namespace oclze::ocl
