// The life of the program's lists: creation, execution, reset and destruction.

#include "ze_tracer/lists.hpp"

#include <algorithm>

#include "base/immortal.hpp"
#include "profile/clock.hpp"
#include "ze/discovery.hpp"
#include "ze_tracer/by_handle.hpp"

namespace oclze::ze_tracer {
namespace {

/// A program may submit a list that is still running, though Level Zero forbids it. We hold it back
/// this long to read the times that it would overwrite, but no longer: it may be waiting for the
/// host.
constexpr std::chrono::seconds patience{2};
constexpr const char* overlapped = "a list was submitted again while it was running";

auto& lists() { return immortal<ByHandle<ze_command_list_handle_t, std::shared_ptr<List>>>(); }

void add_list(const ze::ListSetup& setup, const char* untimed_reason = nullptr) {
  const auto clock = ze::DeviceClock::of(api(), setup.device);
  if (!clock) return recorder::note("a list is not traced: " + clock.error().message);
  auto list = std::make_shared<List>(setup, **clock);
  list->untimed_reason = untimed_reason;
  lists().set(setup.list, std::move(list));
}

/// The program may change such a list's events behind our back, or run copies of it.
bool is_mutable_or_cloneable(const ze_command_list_desc_t& description) {
  constexpr std::uint32_t mutable_list_extension = 0x00020016;
  constexpr std::uint32_t cloneable = 1 << 4;
  const auto* extension = static_cast<const ze::NumberExtension*>(description.pNext);
  while (extension != nullptr && extension->type != mutable_list_extension) {
    extension = static_cast<const ze::NumberExtension*>(extension->next);
  }
  return extension != nullptr || (description.flags & cloneable) != 0;
}

/// Newer than headers 1.8.
struct CloneParameters {
  ze_command_list_handle_t* original;
  ze_command_list_handle_t** clone;
};

void cloned(CloneParameters& p) {
  const auto original = find_list(*p.original);
  if (!original) return;
  ze::ListSetup setup = original->events.setup();
  setup.list = **p.clone;
  add_list(setup, original->untimed_reason);
  if (const auto clone = find_list(setup.list)) clone->untimed = original->untimed;
}

void created(ze_command_list_create_params_t& p) {
  add_list({*p.phContext, *p.phDevice, **p.pphCommandList, ze::ListKind::regular,
            (*p.pdesc)->commandQueueGroupOrdinal},
           is_mutable_or_cloneable(**p.pdesc) ? "a list is mutable or cloneable" : nullptr);
}

void created_immediate(ze_command_list_create_immediate_params_t& p) {
  constexpr std::uint32_t in_order = 1 << 1;
  add_list({*p.phContext, *p.phDevice, **p.pphCommandList, ze::ListKind::immediate,
            (*p.paltdesc)->ordinal, ((*p.paltdesc)->flags & in_order) != 0});
}

void close_books(List& list) {
  list.events.abandon_unfinished();
  list.backlog->unwatched().end_all();
  list.backlog->retire();
}

/// Leaves the table before the driver can reuse the handle, and goes once the driver has waited.
struct Destruction {
  std::shared_ptr<List> list;

  void finish(ze_result_t status) const {
    if (list && status == ZE_RESULT_SUCCESS) close_books(*list);
    if (list && status != ZE_RESULT_SUCCESS) lists().set(list->events.setup().list, list);
  }
};

auto destroying(ze_command_list_destroy_params_t& p) {
  return std::make_unique<Destruction>(Destruction{lists().take(*p.phCommandList)});
}

/// Our events must go first, also those of lists that the program never destroys.
void destroying_context(ze_context_destroy_params_t& p) {
  for (const auto& [handle, list] : lists().all()) {
    if (list->events.setup().context == *p.phContext) close_books(*lists().take(handle));
  }
}

void resetting(ze_command_list_reset_params_t& p) {
  const auto list = find_list(*p.phCommandList);
  if (!list) return;
  // The program may have waited for its last event only, and not for our marker behind that.
  list->events.wait_until_idle(patience);
  list->events.abandon_unfinished("a list was reset while it was running");
  list->events.forget_commands();
  list->commands.clear();
  list->untimed.clear();
  list->own_signals.clear();
  list->goes_alone = false;
}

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

/// Three functions' parameters start like this, and two of them are newer than headers 1.8.
struct ExecuteParameters {
  void** queue;
  std::uint32_t* count;
  ze_command_list_handle_t** lists;
};

auto executing(ExecuteParameters& p) {
  return std::make_unique<Execution>(*p.queue, *p.count, *p.lists);
}

/// The two that append to an immediate list also signal an event.
struct AppendListsParameters : ExecuteParameters {
  ze_event_handle_t* signal;
};

struct AppendListsWithParameters : ExecuteParameters {
  void* next;
  ze_event_handle_t* signal;
};

template <class Parameters>
auto appending_lists(Parameters& p) {
  forget_signal(*p.signal);
  return executing(p);
}

}  // namespace

bool RunReader::collect(const PendingCommand& pending) {
  const auto& [slot, command, run, index] = pending;
  const auto outcome = run->take(index);
  if (!outcome) return false;
  recorder::finish(slot, *outcome);
  for (std::uint32_t tile = 0; slot && tile < outcome->tiles.size(); ++tile) {
    trace::Site share = command->site;
    share.tile = tile;
    const auto [start_ns, end_ns] = outcome->tiles[tile];
    recorder::begin(share).set_times({start_ns, start_ns, start_ns, end_ns});
  }
  return true;
}

void List::follow(PendingCommand pending) const {
  if (pending.command->signal != nullptr)
    remember_signal(pending.command->signal, pending.run, pending.index);
  backlog->add(std::move(pending), host_tick_ns());
}

std::shared_ptr<List> find_list(ze_command_list_handle_t list) { return lists().get(list); }

void signals_directly(ze_command_list_handle_t list, ze_event_handle_t event) {
  const auto known = event != nullptr ? find_list(list) : nullptr;
  if (known && known->immediate()) forget_signal(event);
  if (known && !known->immediate()) known->own_signals.push_back(event);
}

void note_cooperative_launch(ze_command_list_handle_t list) {
  const auto known = find_list(list);
  if (!known || known->immediate() || known->goes_alone) return;
  // Until late in their time at API 1.3, Intel's drivers took such lists only with each other.
  const auto location = ze::locate(api(), known->events.setup().device);
  ze_api_version_t version = ZE_API_VERSION_1_0;
  if (location) api().zeDriverGetApiVersion(location->driver, &version);
  known->goes_alone = version <= ZE_API_VERSION_1_3;
}

trace::Slot begin_command(const Described& command, const void* queue, Pick pick) {
  if (recorder::paused()) return {};
  const auto describe = [&] {
    std::optional site = command.site;
    site->queue = reinterpret_cast<std::uintptr_t>(queue);
    return site;
  };
  return recorder::begin(recorder::Key(command.key).add_address(queue), describe, host_time_ns(),
                         command.bytes, pick);
}

void trace_lists(const Tracer& tracer) {
  tracer.after<created>("zeCommandListCreate");
  tracer.after<created_immediate>("zeCommandListCreateImmediate");
  tracer.after<cloned>("zeCommandListCreateCloneExp");
  tracer.around<destroying>("zeCommandListDestroy");
  tracer.before<destroying_context>("zeContextDestroy");
  tracer.before<resetting>("zeCommandListReset");
  tracer.around<executing>("zeCommandQueueExecuteCommandLists");
  tracer.around<appending_lists<AppendListsParameters>>(
      "zeCommandListImmediateAppendCommandListsExp");
  tracer.around<appending_lists<AppendListsWithParameters>>(
      "zeCommandListImmediateAppendCommandListsWithParameters");
}

}  // namespace oclze::ze_tracer
