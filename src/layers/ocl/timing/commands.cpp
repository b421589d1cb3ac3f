#include "layers/ocl/timing/commands.hpp"

#include "device/simulated.hpp"

namespace oclze::ocl_layer::timing {

void Enqueue::follow(std::uint64_t returned_ns) {
  if (queue_->simulated) return recorder::finish_untimed(slot_, simulated_reason);
  if (!timed_) return queue_->backlog->add_unwatched(std::move(slot_));
  if (bracketed_) {
    queue_->recent_ns.store(returned_ns, std::memory_order_relaxed);
    queue_->recent_tick.store(tick_ns_, std::memory_order_relaxed);
  }
  const bool shared = programs_event_ != nullptr;
  if (shared && driver.clRetainEvent(*programs_event_) != CL_SUCCESS) {
    return recorder::finish_untimed(slot_, "clRetainEvent failed");
  }
  queue_->backlog->add({std::move(slot_),
                        ocl::own(driver, shared ? *programs_event_ : own_event_),
                        {began_ns_, returned_ns}},
                       tick_ns_);
}

trace::Site site_on(const Queue& queue, trace::Activity activity, std::string name) {
  return {activity, Api::opencl, std::move(name), queue.traits.identity.name, queue.number};
}

}  // namespace oclze::ocl_layer::timing
