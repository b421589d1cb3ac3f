#include "layers/ocl/timing/commands.hpp"

#include "device/simulated.hpp"

namespace oclze::ocl_layer::timing {

void Enqueue::follow(std::uint64_t returned_ns, bool blocking) {
  if (queue_->simulated) return recorder::finish_untimed(slot_, simulated_reason);
  if (slot_ && !timed_) queue_->backlog->add_unwatched(std::move(slot_));
  if (bracketed_) {
    queue_->recent_ns.store(returned_ns, std::memory_order_relaxed);
    queue_->recent_tick.store(tick_ns_, std::memory_order_relaxed);
  }

  std::vector<CommandGraph::Link> links;
  for (cl_uint i = 0; i < events_.count && CommandGraph::any_in_use(); ++i) {
    if (auto link = find_in_graph(events_.waits[i])) links.push_back(*std::move(link));
  }
  if (!links.empty()) queue_->uses_graph = true;
  const bool uses_graph = queue_->uses_graph.load(std::memory_order_relaxed);
  if (timed_ || uses_graph) {
    EventReader::Work work{std::move(slot_), take_event(), {began_ns_, returned_ns}};
    if (work.slot && !work.event)
      return recorder::finish_untimed(work.slot, "clRetainEvent failed");
    if (uses_graph) {
      add_to_graph(std::move(work), std::move(links), blocking);
    } else {
      queue_->backlog->add(std::move(work), tick_ns_);
    }
  }
  if (blocking) queue_->backlog->collect_with_dependencies();
}

ocl::Owned<cl_event> Enqueue::take_event() {
  if (events_.signal == nullptr) return ocl::own(driver, own_event_);
  const bool retained = driver.clRetainEvent(*events_.signal) == CL_SUCCESS;
  return ocl::own(driver, retained ? *events_.signal : nullptr);
}

void Enqueue::add_to_graph(EventReader::Work&& work, std::vector<CommandGraph::Link> links,
                           bool blocking) {
  const bool is_barrier = order_ == Order::barrier && !queue_->in_order;
  const bool is_exposed = events_.signal != nullptr && work.event;
  if (!work.event && links.empty() && !is_barrier && !blocking) return;
  const bool follows_all = queue_->in_order || (order_ != Order::command && events_.count == 0);
  const auto added = queue_->graph->add(
      {.work = std::move(work),
       .waits_for = std::move(links),
       .waits_for_all_before = follows_all ? earlier_in_graph_ : 0,
       .is_barrier = is_barrier,
       .is_exposed = is_exposed,
       .unwatched_before = queue_->in_order ? queue_->backlog->unwatched().count() : 0});
  if (blocking) CommandGraph::finished(added);
}

trace::Site site_on(const Queue& queue, trace::Activity activity, std::string name) {
  return {.activity = activity,
          .api = Api::opencl,
          .name = std::move(name),
          .device = queue.traits.identity.name,
          .queue = queue.number,
          .place = queue.place,
          .in_order = queue.in_order};
}

}  // namespace oclze::ocl_layer::timing
