// The executions of the program's regular lists.

#include <algorithm>

#include "layers/ze/timing/lists.hpp"

namespace oclze::ze_tracer::timing {
namespace {

constexpr const char* overlapped = "a list was submitted again while it was running";

/// One call that submits regular lists, to a queue or to an immediate list.
class Execution {
 public:
  Execution(const void* queue, std::uint32_t& count, ze_command_list_handle_t*& first) {
    for (ze_command_list_handle_t handle :
         std::vector(first, first + (first != nullptr ? count : 0))) {
      const bool repeated = std::ranges::count(submitted_, handle) > 0;
      submitted_.push_back(handle);
      const auto list = find_list(handle);
      if (list && !list->immediate()) add(list, queue, repeated);
    }
    if (submitted_.empty()) return;
    count = static_cast<std::uint32_t>(submitted_.size());
    first = submitted_.data();
  }

  void finish(ze_result_t status) {
    const bool accepted = status == ZE_RESULT_SUCCESS;
    for (auto& [slot, reason] : untimed_) {
      if (!accepted) slot.set_state(trace::State::refused);
      if (accepted) recorder::finish_untimed(slot, reason);
    }
    for (Part& part : parts_) {
      if (accepted) part.list->events.executed(part.execution);
      for (std::size_t i = 0; i < part.slots.size(); ++i) {
        part.slots[i].set_state(accepted ? trace::State::accepted : trace::State::refused);
        if (accepted)
          part.list->follow({part.slots[i], part.list->commands[i], part.execution.run, i});
      }
    }
  }

 private:
  struct Part {
    std::shared_ptr<List> list;
    ze::ListEvents::Execution execution;
    std::vector<trace::Slot> slots;
  };

  void add(const std::shared_ptr<List>& list, const void* queue, bool repeated) {
    const auto count_only = [&](const auto& commands, const char* reason) {
      for (const auto& command : commands) {
        untimed_.emplace_back(begin_command(*command, queue),
                              reason != nullptr ? reason : command->untimed_reason);
      }
    };
    std::ranges::for_each(list->own_signals, forget_signal);
    count_only(list->untimed, nullptr);
    if (list->commands.empty()) return;
    if (list->goes_alone)
      return count_only(list->commands, "this driver cannot time a list with a cooperative kernel");
    if (repeated) return count_only(list->commands, overlapped);
    if (!list->events.wait_until_idle(patience)) {
      list->events.abandon_unfinished(overlapped);
      return count_only(list->commands, overlapped);
    }
    const auto execution = list->events.prepare_execution();
    if (!execution)
      return count_only(list->commands, "the driver refused the events to time a list with");

    Part& part = parts_.emplace_back(Part{list, *execution});
    for (const auto& command : list->commands) part.slots.push_back(begin_command(*command, queue));
    submitted_.push_back(execution->marker);
  }

  std::vector<ze_command_list_handle_t> submitted_;
  std::vector<Part> parts_;
  std::vector<std::pair<trace::Slot, const char*>> untimed_;
};

auto executing(ze_command_queue_execute_command_lists_params_t& p) {
  return std::make_unique<Execution>(*p.phCommandQueue, *p.pnumCommandLists, *p.pphCommandLists);
}

constexpr auto appending_lists = [](auto& p) {
  forget_signal(*p.phSignalEvent);
  return std::make_unique<Execution>(*p.phCommandListImmediate, *p.pnumCommandLists,
                                     *p.pphCommandLists);
};

}  // namespace

void hook_executions(Chain& chain) {
  chain.around<executing>(fn::zeCommandQueueExecuteCommandLists);
  chain.around<appending_lists>(fn::zeCommandListImmediateAppendCommandListsExp);
  chain.around<appending_lists>(fn::zeCommandListImmediateAppendCommandListsWithParameters);
}

}  // namespace oclze::ze_tracer::timing
