#include "layers/ocl/timing/command_graph.hpp"

#include <algorithm>

#include "base/immortal.hpp"
#include "profile/aside.hpp"

namespace oclze::ocl_layer::timing {
namespace {

constexpr std::size_t graphs_between_sweeps = 64;

/// The graphs that have had commands since the last sweep. This keeps them alive beyond their
/// queues.
struct Graphs {
  ForkSafeMutex mutex;
  std::vector<std::shared_ptr<CommandGraph>> all;
  std::size_t sweep_at_size = graphs_between_sweeps;
};

void sweep_at_exit() { CommandGraph::sweep_all(patience_for_an_answer); }

}  // namespace

CommandGraph::CommandGraph(cl_device_id device, const ocl::DeviceTraits& traits, bool in_order,
                           std::shared_ptr<recorder::Backlog> backlog)
    : in_order_(in_order),
      asking_may_block_(traits.identity.intel_gpu()),
      backlog_(std::move(backlog)),
      reader_(device, traits) {}

std::optional<CommandGraph::Link> CommandGraph::find(cl_event event) {
  const std::lock_guard lock(mutex_);
  const auto found = exposed_.find(event);
  if (found == exposed_.end()) return std::nullopt;
  return Link{weak_from_this(), found->second};
}

CommandGraph::Link CommandGraph::add(Command&& command) {
  std::unique_lock lock(mutex_);
  forget_parents_commands();
  const std::uint64_t position = end_++;
  if (last_barrier_ && commands_.contains(*last_barrier_))
    command.waits_for.push_back({weak_from_this(), *last_barrier_});
  if (command.is_barrier && !in_order_) last_barrier_ = position;
  if (command.is_exposed) exposed_[command.work.event.get()] = position;
  commands_.emplace_hint(commands_.end(), position, std::move(command));

  // Sweeping each time that the graph has doubled keeps the cost of a command constant.
  sweep_at_size_ = std::min(sweep_at_size_, 2 * commands_.size() + EventReader::batch);
  const bool is_due = commands_.size() >= sweep_at_size_;
  if (is_due) sweep_at_size_ = 2 * commands_.size();
  const bool was_listed = std::exchange(is_listed_, true);
  lock.unlock();
  if (!was_listed) enlist();
  if (is_due) sweep({});
  return {weak_from_this(), position};
}

void CommandGraph::finished(const Link& command) {
  read_spans({{command.graph.lock(), command.position, command.position + 1}});
}

void CommandGraph::finished_before(std::uint64_t position) {
  read_spans({{shared_from_this(), 0, position}});
}

void CommandGraph::read_spans(std::vector<Span> spans) {
  std::vector<std::pair<std::shared_ptr<CommandGraph>, Commands::node_type>> taken;
  while (!spans.empty()) {
    const Span span = spans.back();
    auto node = span.graph ? span.graph->take_first_of(span) : Commands::node_type();
    if (!node) {
      spans.pop_back();
      continue;
    }
    Command& command = node.mapped();
    for (const Link& link : std::exchange(command.waits_for, {}))
      spans.push_back({link.graph.lock(), link.position, link.position + 1});
    // A span from the queue's start has taken the earlier commands already.
    if (span.first != 0) spans.push_back({span.graph, 0, command.waits_for_all_before});
    taken.emplace_back(span.graph, std::move(node));
  }

  // Earlier commands are read first, since they relate the device's clock to the host's.
  std::ranges::sort(taken, {}, [](const auto& each) { return each.second.key(); });
  for (auto& [graph, node] : taken) {
    // A blocking call may return before the driver shows its event as complete.
    if (!graph->read(node.mapped())) graph->put_back(std::move(node));
  }
}

CommandGraph::Commands::node_type CommandGraph::take_first_of(const Span& span) {
  const std::lock_guard lock(mutex_);
  forget_parents_commands();
  const auto first = commands_.lower_bound(span.first);
  if (first == commands_.end() || first->first >= span.last) return {};
  if (first->second.is_exposed) exposed_.erase(first->second.work.event.get());
  return commands_.extract(first);
}

bool CommandGraph::read(const Command& command) {
  if (!command.work.slot) return true;
  const auto outcome = ocl::read_event(driver, command.work.event.get(), asking_may_block_);
  if (!outcome) return false;
  const std::lock_guard lock(reader_mutex_);
  reader_.record(command.work, *outcome);
  // A command without times may have failed through an earlier launch, which stays in flight.
  if (*outcome) backlog_->unwatched().end_first(command.unwatched_before);
  return true;
}

void CommandGraph::put_back(Commands::node_type node) {
  std::unique_lock lock(mutex_);
  if (node.mapped().is_exposed) exposed_[node.mapped().work.event.get()] = node.key();
  commands_.insert(std::move(node));
  const bool was_listed = std::exchange(is_listed_, true);
  lock.unlock();
  if (!was_listed) enlist();
}

void CommandGraph::queue_released() {
  // Intel's GPU driver does not wait there, so its commands are left to a later sweep.
  if (asking_may_block_) return;
  // Wrappers retain and release a queue all the time, so these sweeps must keep to a budget.
  constexpr std::size_t questions_a_command = 8;
  std::unique_lock lock(mutex_);
  if (swept_by_releases_ + commands_.size() > questions_a_command * end()) return;
  swept_by_releases_ += commands_.size();
  lock.unlock();
  sweep({});
}

void CommandGraph::sweep_all(std::chrono::milliseconds patience) {
  auto& graphs = immortal<Graphs>();
  std::unique_lock lock(graphs.mutex);
  graphs_in_use -=
      std::erase_if(graphs.all, [](const auto& each) { return each->delist_if_empty(); });
  graphs.sweep_at_size = 2 * graphs.all.size() + graphs_between_sweeps;
  const auto all = graphs.all;
  lock.unlock();
  for (const auto& graph : all) graph->sweep(patience);
}

void CommandGraph::sweep(std::chrono::milliseconds patience) {
  auto step = [self = shared_from_this(), position = std::uint64_t{0}, last = end()]() mutable {
    bool goes_on = false;
    recorder::shielded([&] { goes_on = self->sweep_step(position, last); });
    return goes_on;
  };
  if (asking_may_block_) return run_aside(step, patience);
  while (step()) continue;
}

bool CommandGraph::sweep_step(std::uint64_t& position, std::uint64_t last) {
  std::unique_lock lock(mutex_);
  forget_parents_commands();
  const auto found = commands_.lower_bound(position);
  if (found == commands_.end() || found->first >= last) return false;
  const std::uint64_t asked = found->first;
  position = asked + 1;
  const Command& command = found->second;
  cl_event event = command.work.event.get();
  if (event == nullptr) {
    // A command without an event only passes its links on, and is done with once those are.
    if (!in_order_ && commands_.begin()->first < command.waits_for_all_before) return true;
    const std::vector<Link> links = command.waits_for;
    lock.unlock();
    if (std::ranges::none_of(links, is_unread)) take_first_of({nullptr, asked, position});
    return true;
  }

  if (driver.clRetainEvent(event) != CL_SUCCESS) return false;
  lock.unlock();
  const auto held = ocl::own(driver, event);
  const auto has_finished = ocl::has_finished(driver, event);
  if (has_finished && !*has_finished) return !in_order_;
  if (has_finished) {
    finished({weak_from_this(), asked});
  } else if (const auto failed = take_first_of({nullptr, asked, position})) {
    read(failed.mapped());  // A command that failed need not have waited for anything.
  }
  return true;
}

bool CommandGraph::is_unread(const Link& link) {
  const auto graph = link.graph.lock();
  if (!graph) return false;
  const std::lock_guard lock(graph->mutex_);
  return graph->commands_.contains(link.position);
}

void CommandGraph::enlist() {
  recorder::run_at_exit<sweep_at_exit>();
  auto& graphs = immortal<Graphs>();
  std::unique_lock lock(graphs.mutex);
  graphs.all.push_back(shared_from_this());
  ++graphs_in_use;
  const bool is_due = graphs.all.size() >= graphs.sweep_at_size;
  lock.unlock();
  if (is_due) sweep_all({});
}

bool CommandGraph::delist_if_empty() {
  const std::lock_guard lock(mutex_);
  is_listed_ = !commands_.empty();
  return !is_listed_;
}

/// Releasing the events that came through a fork would call a driver whose threads did not.
void CommandGraph::forget_parents_commands() {
  if (generation_ == recorder::generation()) return;
  generation_ = recorder::generation();
  inherited_.push_back(new Commands(std::exchange(commands_, {})));
  exposed_.clear();
}

}  // namespace oclze::ocl_layer::timing
