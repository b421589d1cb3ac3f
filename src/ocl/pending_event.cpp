#include "ocl/pending_event.hpp"

#include <algorithm>
#include <atomic>

#include "ocl/info.hpp"

namespace oclze::ocl {
namespace {

/// A marker may be stuck behind unrelated work. The duration is exact without it; only the
/// command's place on the host's clock is rougher.
constexpr std::uint64_t marker_grace_ns = 100'000'000;

/// An event that the driver will not speak of counts as over.
cl_int state_of(const Dispatch& cl, cl_event event) {
  return info<cl_int>(cl, event, CL_EVENT_COMMAND_EXECUTION_STATUS).value_or(CL_COMPLETE);
}

}  // namespace

/// Some of Intel's GPUs say that a command has finished only once all that was submitted has run.
/// After that answer, further queries are quick.
class PendingEvent::Question final : public RiskyQuestion {
 public:
  Question(const Dispatch& cl, cl_event event, std::shared_ptr<const Enqueued> marker)
      : cl_(cl), marker_(std::move(marker)) {
    if (cl.clRetainEvent(event) == CL_SUCCESS) event_ = own(cl, event);
  }

  void ask() override {
    if (!event_) return;
    const cl_int state = state_of(cl_, event_.get());
    const cl_int last_state = marker_ ? state_of(cl_, marker_->event.get()) : state;
    is_queued = last_state == CL_QUEUED;
    is_marker_over = last_state <= CL_COMPLETE;
    is_over = state <= CL_COMPLETE;
  }

  std::atomic<bool> is_queued = false;
  std::atomic<bool> is_over = false;
  std::atomic<bool> is_marker_over = false;

 private:
  const Dispatch& cl_;
  Owned<cl_event> event_;
  std::shared_ptr<const Enqueued> marker_;
};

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
      clock_marker_(clock.marker_for(cl, queue)) {}

std::shared_ptr<RiskyQuestion> PendingEvent::question() {
  if (!clock_.is_intel_gpu()) return nullptr;
  // The thread that asks holds the question until it has the answer.
  const bool is_being_asked = question_.use_count() > 1;
  if (is_being_asked || (question_ && question_->is_over && is_marker_over())) return nullptr;
  return question_ = std::make_shared<Question>(cl_, event_.get(), clock_marker_);
}

bool PendingEvent::is_marker_over() const {
  if (!clock_marker_) return true;
  if (clock_.is_intel_gpu()) return question_->is_marker_over;
  return state_of(cl_, clock_marker_->event.get()) <= CL_COMPLETE;
}

bool PendingEvent::collect(ProfileRecord& record) {
  if (clock_.is_intel_gpu() && !(question_ && question_->is_over)) return false;
  const auto outcome = read_event(cl_, event_.get(), clock_.is_intel_gpu());
  if (!outcome) return false;
  const Result<Timestamps>& on_device = *outcome;
  if (!on_device) {
    record.untimed_reason = on_device.error().message;
    return true;
  }
  if (!is_marker_over()) {
    if (host_time_ns() - known_at_ns_ < marker_grace_ns) return false;
    clock_marker_.reset();
  }

  if (const auto times = host_times(*on_device)) {
    record.timestamps = *times;
  } else {
    record.untimed_reason = times.error().message;
  }
  return true;
}

Result<Timestamps> PendingEvent::host_times(Timestamps times) {
  if (call_) clock_.observe(cl_, times.queued_ns, *call_);
  if (clock_marker_) {
    const auto queued =
        OCLZE_CL_INFO(cl_ulong, cl_, clGetEventProfilingInfo, clock_marker_->event.get(),
                      cl_profiling_info{CL_PROFILING_COMMAND_QUEUED});
    clock_.observe(cl_, queued.value_or(0), clock_marker_->call);
  }
  if (since_) {
    const auto earlier = read_event(cl_, since_.get(), clock_.is_intel_gpu());
    if (!earlier) return make_error(ErrorKind::driver, "the command before it has not finished");
    const Timestamps first = OCLZE_TRY(*earlier);
    times = {first.queued_ns, first.submit_ns, std::min(first.end_ns, times.end_ns), times.end_ns};
  }
  return clock_.to_host(times, known_at_ns_);
}

void PendingEvent::flush() {
  // Only while a command is waiting in it can we be sure that its queue still exists.
  cl_event last = clock_marker_ ? clock_marker_->event.get() : event_.get();
  const bool is_queued =
      clock_.is_intel_gpu() ? question_ && question_->is_queued : state_of(cl_, last) == CL_QUEUED;
  if (!is_queued) return;
  if (const auto queue = info<cl_command_queue>(cl_, last, CL_EVENT_COMMAND_QUEUE)) {
    cl_.clFlush(*queue);
  }
}

}  // namespace oclze::ocl
