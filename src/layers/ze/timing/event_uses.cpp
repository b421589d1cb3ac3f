#include "layers/ze/timing/event_uses.hpp"

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/timing/event_kinds.hpp"
#include "layers/ze/timing/graphs.hpp"

namespace oclze::ze_tracer::timing {
namespace {

constexpr const char* overwritten =
    "the program reset or reused a command's event before its timestamps could be read";

/// What has happened to an event since the host last reset it.
struct EventState {
  /// The last command that is timed by the event, and its list.
  std::shared_ptr<ze::Submission> run;
  std::size_t index = 0;
  const List* list = nullptr;
  /// The timestamps of the last use, which the event shows until the next one has run.
  ze::SharedTicks last_ticks;
  /// The event may be signalled at any time with timestamps that are not known.
  bool is_unpredictable = false;
  /// The command whose own event has the timestamps that the program expects in this one.
  std::shared_ptr<const ze::TimedCommand> forwarded_from;
  bool is_anchored = false;
};

auto& states() { return immortal<recorder::ByHandle<ze_event_handle_t, EventState>>(); }

constinit std::atomic<bool> saw_early_reuse = false;

/// Takes what can still be had of the event's last command, since it is about to be overwritten.
void settle(EventState& state) {
  const auto run = std::exchange(state.run, nullptr);
  if (!run) return;
  if (const auto command = run->unfinished_command(state.index)) {
    state.last_ticks = command->copied;
    if (!command->copied) run->give_up(state.index, overwritten);
    if (command->event) saw_early_reuse = true;
  } else if (const auto ticks = run->ticks(state.index)) {
    state.last_ticks = std::make_shared<ze_kernel_timestamp_result_t>(*ticks);
  } else {
    state.last_ticks = nullptr;
  }
  state.is_unpredictable = !state.last_ticks;
}

/// Appends a copy of the command's timestamps to host memory. Gives the command with that copy, or
/// null.
std::shared_ptr<const ze::TimedCommand> with_copy(List& list,
                                                  std::shared_ptr<const ze::TimedCommand> command) {
  // Intel's driver keeps an allocation for each such copy, until the list is reset. It makes the
  // copy with a kernel, and crashes where that cannot run.
  constexpr std::size_t most_copies = 4096;
  if (!list.runs_kernels || list.copies >= most_copies) return nullptr;
  auto saved = *list.events.new_command(command->kind);
  const auto memory =
      new_host_memory(list, sizeof *saved->copied, ZE_HOST_MEM_ALLOC_FLAG_BIAS_UNCACHED);
  if (!saved->event || !memory) return nullptr;
  saved->copied = std::static_pointer_cast<ze_kernel_timestamp_result_t>(memory);
  saved->appended_ns = command->appended_ns;
  saved->since = command->since;

  // Barriers order the copy, since the host could reset an event before the device has waited for
  // it.
  ze_command_list_handle_t handle = list.events.setup().list;
  ze_event_handle_t event = command->borrowed;
  if (api().zeCommandListAppendBarrier(handle, nullptr, 0, nullptr) != ZE_RESULT_SUCCESS ||
      api().zeCommandListAppendQueryKernelTimestamps(handle, 1, &event, memory.get(), nullptr,
                                                     nullptr, 0, nullptr) != ZE_RESULT_SUCCESS) {
    return nullptr;
  }
  ++list.copies;
  saved->before_copy = std::move(command);
  if (api().zeCommandListAppendBarrier(handle, saved->event.get(), 0, nullptr) == ZE_RESULT_SUCCESS)
    return saved;
  ze::ListEvents::leak(std::move(saved));
  return nullptr;
}

/// Keeps Intel's driver from making an event counter-based that has timestamps only for our sake.
/// The program's own queries of it would block otherwise.
void anchor_if_needed(const List& list, ze_event_handle_t event, EventState& state) {
  if (state.is_anchored || !list.immediate() || !list.in_order) return;
  const EventKind kind = kind_of_event(event);
  if (kind.has_timestamps && !kind.program_wants_timestamps)
    static_cast<void>(list.events.pool().kind().tie_to_anchor(event));
  state.is_anchored = true;
}

void note_untimed_use(ze_command_list_handle_t handle, const EventUse& use) {
  List* list = use.event != nullptr ? find_list(handle) : nullptr;
  if (list == nullptr) return;
  if (list->capture.is_on()) return add_to_graph(*list, nullptr, use);
  save_timestamps_in(*list, use.event);
  if (list->immediate()) return submit_use(use, *list, nullptr, nullptr);
  list->uses.push_back(use);
}

constexpr auto signalling = [](auto& p) { signals_untimed(*p.phCommandList, *p.phSignalEvent); };

void signalling_only(ze_command_list_append_signal_event_params_t& p) {
  signals_untimed(*p.phCommandList, *p.phEvent);
}

void resetting_on_device(ze_command_list_append_event_reset_params_t& p) {
  note_untimed_use(*p.phCommandList, {*p.phEvent, EventUse::Kind::reset});
}

/// The program resets or destroys only an event that the device is done with, unless it is
/// counter-based.
EventState end_uses(ze_event_handle_t event) {
  if (!kind_of_event(event).is_counter_based) seen_signalled(event);
  EventState state = states().take(event);
  settle(state);
  return state;
}

void resetting_on_host(ze_event_host_reset_params_t& p) {
  if (end_uses(*p.phEvent).is_anchored) states().set(*p.phEvent, {.is_anchored = true});
}

void ending_event(ze_event_destroy_params_t& p) { end_uses(*p.phEvent); }

/// An earlier event may have had this handle, and have gone with its pool or its context.
constexpr auto beginning_event = [](auto& p) {
  const EventState stale = states().take(**p.pphEvent);
  if (stale.run || stale.forwarded_from) ze::ListEvents::leak(std::make_shared<EventState>(stale));
};

void signalling_on_host(ze_event_host_signal_params_t& p) {
  EventState state = states().take(*p.phEvent);
  settle(state);
  states().set(*p.phEvent, {.is_unpredictable = true, .is_anchored = state.is_anchored});
}

ze_event_handle_t event_with_timestamps_of(ze_event_handle_t event) {
  const auto command = states().get(event).forwarded_from;
  return command ? command->event.get() : event;
}

constexpr auto redirect_query = [](auto& p) { *p.phEvent = event_with_timestamps_of(*p.phEvent); };

struct QueryOnDevice {
  std::vector<ze_event_handle_t> events;

  void finish(ze_result_t /*status*/) const {}
};

std::unique_ptr<QueryOnDevice> querying_on_device(
    ze_command_list_append_query_kernel_timestamps_params_t& p) {
  signalling(p);
  if (*p.pphEvents == nullptr) return nullptr;
  auto query = std::make_unique<QueryOnDevice>();
  query->events.assign(*p.pphEvents, *p.pphEvents + *p.pnumEvents);
  for (ze_event_handle_t& event : query->events) {
    const auto command = states().get(event).forwarded_from;
    if (List* list = command ? find_list(*p.phCommandList) : nullptr) {
      event = command->event.get();
      list->queried.push_back(command);
    }
  }
  *p.pphEvents = query->events.data();
  return query;
}

}  // namespace

bool reuses_events_early() { return saw_early_reuse; }

void save_timestamps_in(List& list, ze_event_handle_t event) {
  if (const auto borrower = list.borrowers.extract(event)) {
    const std::size_t index = borrower.mapped();
    if (auto saved = with_copy(list, list.events.commands()[index]))
      list.events.replace_command(index, std::move(saved));
  }
  if (!list.immediate()) return;
  const EventState state = states().get(event);
  if (state.list != &list || !state.run) return;
  auto command = state.run->unfinished_command(state.index);
  if (!command || command->copied) return;
  if (auto saved = with_copy(list, std::move(command)))
    state.run->replace(state.index, std::move(saved));
}

void submit_use(const EventUse& use, const List& list, const std::shared_ptr<ze::Submission>& run,
                const std::shared_ptr<const ze::TimedCommand>& command) {
  using Kind = EventUse::Kind;
  EventState state = states().take(use.event);
  settle(state);
  anchor_if_needed(list, use.event, state);
  state.forwarded_from = use.kind == Kind::forwarded ? command : nullptr;
  if (use.kind == Kind::signalled || use.kind == Kind::forwarded) state.is_unpredictable = true;
  if (use.kind == Kind::borrowed) {
    if (state.last_ticks) run->expect_other_than(use.command, state.last_ticks);
    // On an in-order list, an event of ours shows when the command is over.
    if (state.is_unpredictable && !list.in_order && !list.events.clock().simulated())
      run->give_up(
          use.command,
          "the program signals an event in several ways, and does not reset it on the host");
    state.run = run;
    state.index = use.command;
    state.list = &list;
  }
  states().set(use.event, std::move(state));
}

void signals_untimed(ze_command_list_handle_t list, ze_event_handle_t event) {
  note_untimed_use(list, {event, EventUse::Kind::signalled});
}

void seen_signalled(ze_event_handle_t event) {
  const EventState state = states().get(event);
  if (state.run) state.run->seen_signalled(state.index);
}

void hook_event_uses(Chain& chain) {
  chain.before<signalling_only>(fn::zeCommandListAppendSignalEvent);
  chain.before<signalling>(fn::zeCommandListAppendHostFunction);
  chain.before<signalling>(fn::zeCommandListAppendSignalExternalSemaphoreExt);
  chain.before<signalling>(fn::zeCommandListAppendWaitExternalSemaphoreExt);
  chain.before<signalling>(fn::zeCommandListAppendWriteGlobalTimestamp);
  chain.before<signalling>(fn::zeCommandListUpdateMutableCommandSignalEventExp);
  chain.before<resetting_on_device>(fn::zeCommandListAppendEventReset);
  chain.before<resetting_on_host>(fn::zeEventHostReset);
  chain.before<signalling_on_host>(fn::zeEventHostSignal);
  chain.after<beginning_event>(fn::zeEventCreate);
  chain.after<beginning_event>(fn::zeEventCounterBasedCreate);
  chain.before<ending_event>(fn::zeEventDestroy);
  chain.before<redirect_query>(fn::zeEventQueryKernelTimestamp);
  chain.before<redirect_query>(fn::zeEventQueryKernelTimestampsExt);
  chain.before<redirect_query>(fn::zeEventQueryTimestampsExp);
  chain.around<querying_on_device>(fn::zeCommandListAppendQueryKernelTimestamps);
}

}  // namespace oclze::ze_tracer::timing
