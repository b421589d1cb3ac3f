// The executions of the program's regular lists.

#include <algorithm>

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/timing/appends.hpp"
#include "layers/ze/timing/event_uses.hpp"

namespace oclze::ze_tracer::timing {
namespace {

constexpr const char* overlapped = "a list was submitted again while it was running";

auto& synchronous_queues() {
  return immortal<recorder::ByHandle<ze_command_queue_handle_t, bool>>();
}

/// One call that submits regular lists, to a queue or to an immediate list.
class Execution {
 public:
  Execution(const void* queue, bool blocks) : queue_(queue), blocks_(blocks) {}

  /// With `stopwatch_name`, each list that is timed as a whole is put between two of our own.
  void add_lists(std::uint32_t& count, ze_command_list_handle_t*& first,
                 const char* stopwatch_name) {
    for (ze_command_list_handle_t handle : std::span(first, first != nullptr ? count : 0)) {
      const bool repeated = std::ranges::count(submitted_, handle) > 0;
      submitted_.push_back(handle);
      List* known = find_list(handle);
      if (known == nullptr || known->immediate()) continue;
      // Another thread may destroy the list as soon as it has run.
      const auto list = known->shared_from_this();
      add(list, repeated);
      has_mutable_list_ |= list->is_mutable_or_cloneable;
      if (list->is_mutable_or_cloneable && stopwatch_name != nullptr)
        time_whole(list, stopwatch_name);
    }
    if (submitted_.empty()) return;
    count = static_cast<std::uint32_t>(submitted_.size());
    first = submitted_.data();
  }

  /// On an immediate list, the call's own event spans all of its lists.
  void add_signal(ze_command_list_handle_t immediate, ze_event_handle_t& signal, const char* name) {
    if (!has_mutable_list_) return signals_untimed(immediate, signal);
    whole_ = Append::begin(immediate, signal,
                           {{.activity = trace::Activity::other_command, .name = name}});
  }

  void finish(ze_result_t status) {
    if (whole_) whole_->finish(status);
    counted_.finish(status);
    const bool accepted = status == ZE_RESULT_SUCCESS;
    for (const auto& [list, execution] : executions_) {
      if (accepted) list->events.executed(execution);
    }
    for (auto& [list, slot, command, run, index] : pending_) {
      slot.set_state(accepted ? trace::State::accepted : trace::State::refused);
      if (!accepted) run->give_up(index, "the command was not submitted");
      if (accepted) list->follow(std::move(slot), command, std::move(run), index);
    }
    if (blocks_) after_wait();
  }

 private:
  struct Pending {
    std::shared_ptr<List> list;
    trace::Slot slot;
    SharedDescribed command;
    std::shared_ptr<ze::Submission> run;
    std::size_t index;
  };

  /// Gives the reason if the list's commands cannot be timed this time.
  const char* prepare(const std::shared_ptr<List>& list, bool repeated) {
    if (repeated) return overlapped;
    if (!list->events.wait_until_idle(patience)) {
      list->events.abandon_unfinished(overlapped);
      return overlapped;
    }
    const auto execution = list->events.prepare_execution(false);
    if (!execution) return "the driver refused the events to time a list with";
    executions_.emplace_back(list, *execution);
    return nullptr;
  }

  void add(const std::shared_ptr<List>& list, bool repeated) {
    for (const auto& [command, why] : list->untimed) counted_.add(*command, queue_, why);
    const char* reason = list->commands.empty() ? "" : prepare(list, repeated);
    const auto run = reason == nullptr ? executions_.back().second.run : nullptr;
    for (std::size_t i = 0; i < list->commands.size(); ++i) {
      const auto& command = list->commands[i];
      if (run) pending_.push_back({list, begin_command(*command, queue_), command, run, i});
      if (!run) counted_.add(*command, queue_, reason);
    }
    for (EventUse use : list->uses) {
      const bool is_timed =
          use.kind == EventUse::Kind::borrowed || use.kind == EventUse::Kind::forwarded;
      const auto command = is_timed ? list->events.commands()[use.command] : nullptr;
      if (use.kind == EventUse::Kind::borrowed && !run) use.kind = EventUse::Kind::signalled;
      submit_use(use, *list, run, command);
    }
  }

  void time_whole(const std::shared_ptr<List>& list, const char* name) {
    if (recorder::paused()) return;
    const auto whole =
        describe_on(*list, {{.activity = trace::Activity::other_command, .name = name}});
    const auto lap = list->stopwatch.prepare(list->events);
    if (!lap) return counted_.add(*whole, queue_, overlapped);
    submitted_.insert(submitted_.end() - 1, lap->before);
    submitted_.push_back(lap->after);
    pending_.push_back({list, begin_command(*whole, queue_), whole, lap->run, 0});
  }

  const void* queue_;
  bool blocks_;
  bool has_mutable_list_ = false;
  std::vector<ze_command_list_handle_t> submitted_;
  std::vector<std::pair<std::shared_ptr<List>, ze::ListEvents::Execution>> executions_;
  std::vector<Pending> pending_;
  CountedCommands counted_;
  std::unique_ptr<Append> whole_;
};

auto executing(ze_command_queue_execute_command_lists_params_t& p) {
  auto execution =
      std::make_unique<Execution>(*p.phCommandQueue, synchronous_queues().get(*p.phCommandQueue));
  execution->add_lists(*p.pnumCommandLists, *p.pphCommandLists,
                       fn::zeCommandQueueExecuteCommandLists.name());
  return execution;
}

constexpr auto appending_lists = [](auto& p) {
  ze_command_list_handle_t immediate = *p.phCommandListImmediate;
  List* known = find_list(immediate);
  auto execution =
      std::make_unique<Execution>(immediate, known != nullptr && known->is_synchronous);
  execution->add_lists(*p.pnumCommandLists, *p.pphCommandLists, nullptr);
  execution->add_signal(immediate, *p.phSignalEvent,
                        fn::zeCommandListImmediateAppendCommandListsExp.name());
  return execution;
};

void queue_created(ze_command_queue_create_params_t& p) {
  synchronous_queues().set(**p.pphCommandQueue,
                           (*p.pdesc)->mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS);
}

}  // namespace

void hook_executions(Chain& chain) {
  chain.after<queue_created>(fn::zeCommandQueueCreate);
  chain.around<executing>(fn::zeCommandQueueExecuteCommandLists);
  chain.around<appending_lists>(fn::zeCommandListImmediateAppendCommandListsExp);
  chain.around<appending_lists>(fn::zeCommandListImmediateAppendCommandListsWithParameters);
}

}  // namespace oclze::ze_tracer::timing
