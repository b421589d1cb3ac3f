#include "layers/ocl/timing/commands.hpp"

#include "device/simulated.hpp"
#include "layers/ocl/timing/waits.hpp"

namespace oclze::ocl_layer::timing {

void Enqueue::read_wait_list() noexcept {
  if (events_.waits != nullptr && !queue_->root->simulated)
    recorder::shielded([&] { early_links_ = links(); });
}

void Enqueue::follow() {
  const bool blocking = events_.is_blocking;
  using Watch = Backlog::Watch;
  if (queue_->root->simulated) return recorder::finish_untimed(begun_.slot, simulated_reason);
  const bool follows_all = queue_->in_order || (order_ != Order::command && events_.count == 0);
  const bool is_barrier = order_ == Order::barrier && !queue_->in_order;
  Backlog::Order order{.all_before = follows_all ? earlier_ : 0};
  if (events_.count > 0 && events_.may_change()) {
    order.waits_for = std::move(early_links_);
  } else if (events_.count > 0 || barrier_end_ > 0) {
    order.waits_for = links();
  }
  if (!begun_.slot && events_.signal == nullptr && !order.waits_for && !is_barrier && !blocking)
    return;

  Reader::Work work{std::move(begun_.slot), take_event(), call_, begun_.ticket};
  if (timed_ && !work.event) return recorder::finish_untimed(work.slot, "clRetainEvent failed");
  if (events_.signal != nullptr) order.event = work.event.get();
  if (!timed_) order.watch = work.event && !work.slot ? Watch::marker : Watch::unwatched;
  if (order.watch == Watch::marker) tick_ns_ = host_tick_ns();
  const std::uint64_t position = queue_->backlog->add(std::move(work), std::move(order), tick_ns_);
  if (is_barrier) queue_->barrier_end = position + 1;
  if (!blocking) return;
  queue_->backlog->read_at(position);
  after_any_wait();
}

std::unique_ptr<Backlog::Links> Enqueue::links() const {
  Backlog::Links found;
  if (barrier_end_ > 0 && queue_->backlog->unread() > 0)
    found.push_back({queue_->backlog, barrier_end_ - 1});
  for (cl_event event : std::span(events_.waits, events_.count)) {
    const Queue* other = queue_of(event);
    if (other != nullptr && (other != queue_ || !queue_->in_order) && other->backlog->unread() > 0)
      found.push_back({other->backlog, other->backlog->end(), event});
  }
  return found.empty() ? nullptr : std::make_unique<Backlog::Links>(std::move(found));
}

ocl::Owned<cl_event> Enqueue::take_event() {
  if (events_.signal == nullptr) return ocl::own(driver, own_event_);
  const bool retained = driver.clRetainEvent(*events_.signal) == CL_SUCCESS;
  return ocl::own(driver, retained ? *events_.signal : nullptr);
}

trace::Site site_on(const Queue& queue, trace::Activity activity, std::string name) {
  return {.activity = activity,
          .api = Api::opencl,
          .name = std::move(name),
          .device = queue.root->traits.identity.name,
          .queue = queue.number,
          .place = queue.place,
          .in_order = queue.in_order};
}

}  // namespace oclze::ocl_layer::timing
