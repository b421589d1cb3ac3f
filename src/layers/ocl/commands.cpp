#include "ocl_layer/commands.hpp"

#include "device/simulated.hpp"

namespace oclze::ocl_layer {

cl_int Enqueue::finish(cl_int status, bool blocking) noexcept {
  const Bracket call{before_ns_, slot_ ? host_time_ns() : 0};
  slot_.set_state(status == CL_SUCCESS ? trace::State::accepted : trace::State::refused);
  if (status != CL_SUCCESS) return status;

  recorder::shielded([&] {
    if (timed()) {
      const bool shared = programs_event_ != nullptr;
      if (shared && next.clRetainEvent(*programs_event_) != CL_SUCCESS) {
        return recorder::finish_untimed(slot_, "clRetainEvent failed");
      }
      ocl::Enqueued command{ocl::own(next, shared ? *programs_event_ : own_event_), call};
      queue_->backlog->add(
          {std::move(slot_), queue_->clock, {next, *queue_->clock, std::move(command)}});
    } else {
      recorder::finish_untimed(slot_, simulated_reason);
    }
  });
  if (blocking) recorder::shielded(recorder::Backlog::collect_all);
  return status;
}

trace::Site site_on(const Queue& queue, trace::Activity activity, std::string name) {
  return {activity, Api::opencl, std::move(name), queue.traits.identity.name, queue.number};
}

}  // namespace oclze::ocl_layer
