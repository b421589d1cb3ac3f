#include "layers/ze/timing/appends.hpp"

#include "layers/ze/timing/event_kinds.hpp"
#include "layers/ze/timing/event_uses.hpp"
#include "layers/ze/timing/graphs.hpp"

namespace oclze::ze_tracer::timing {
namespace {

/// Signals the program's event on an in-order list, with no more of a flush than its command would
/// have had.
void forward_signal(List& list, ze_event_handle_t event, trace::Activity activity) {
  ze_command_list_handle_t handle = list.events.setup().list;
  // Intel's driver flushes for a counter-based event after a barrier, but not after a kernel or a
  // fill.
  const EventKind kind = kind_of_event(event);
  if (kind.is_counter_based && kind.has_host_scope && list.events.clock().flushes_for_host() &&
      activity != trace::Activity::other_command) {
    constexpr std::uint32_t zero = 0;
    if (!list.scratch)
      recorder::shielded([&] { list.scratch = new_host_memory(list, sizeof zero); });
    if (list.scratch &&
        api().zeCommandListAppendMemoryFill(handle, list.scratch.get(), &zero, sizeof zero,
                                            sizeof zero, event, 0, nullptr) == ZE_RESULT_SUCCESS)
      return;
  }
  if (api().zeCommandListAppendBarrier(handle, event, 0, nullptr) != ZE_RESULT_SUCCESS)
    api().zeCommandListAppendSignalEvent(handle, event);
}

bool should_borrow(const List& list, const EventKind& kind) {
  if (!kind.has_timestamps || !list.in_order) return kind.has_timestamps;
  return kind.program_wants_timestamps &&
         (kind.is_mapped || !list.immediate() || !reuses_events_early());
}

Draw draw_for(const Described& command) {
  const trace::Site& site = command.site;
  if (site.activity == trace::Activity::transfer)
    return recorder::draw_transfer(Key(command.key).add(static_cast<std::uint64_t>(site.direction)),
                                   command.bytes);
  if (site.activity != trace::Activity::kernel || !recorder::samples()) return {};
  return recorder::draw(Key(command.variant).add(site.place.index),
                        site.shape ? size_class_of(*site.shape) : 0);
}

ze::TimedCommand::Kind kind_of(const Described& command) {
  using Kind = ze::TimedCommand::Kind;
  if (command.site.activity == trace::Activity::kernel) return Kind::kernel;
  return command.bytes ? Kind::transfer : Kind::other;
}

}  // namespace

std::unique_ptr<Append> Append::begin(ze_command_list_handle_t list, ze_event_handle_t& signal,
                                      Described command,
                                      std::shared_ptr<const ze::TimedCommand> since) {
  List* known = find_list(list);
  if (known == nullptr) return nullptr;
  return begin(*known, signal, describe_on(*known, std::move(command)), std::move(since));
}

std::unique_ptr<Append> Append::begin(List& known, ze_event_handle_t& signal,
                                      SharedDescribed command,
                                      std::shared_ptr<const ze::TimedCommand> since) {
  ze_command_list_handle_t list = known.events.setup().list;
  auto append = std::make_unique<Append>();
  append->list_ = &known;
  append->described_ = std::move(command);
  append->use_.event = signal;

  // A regular list may be executed after a pause, and would repeat one choice of sampling each
  // time.
  bool is_wanted = !known.capture.is_on();
  if (is_wanted && known.immediate()) {
    const Draw draw = draw_for(*append->described_);
    append->ticket_ = draw.ticket;
    append->slot_ = begin_command(*append->described_, list, draw);
    is_wanted = append->slot_ && !append->passed_over();
  }
  if (is_wanted && signal != nullptr) save_timestamps_in(known, signal);
  if (is_wanted) append->untimed_reason_ = append->choose_events();
  if (!append->command_) {
    signals_untimed(list, signal);
    return append;
  }

  append->command_->since = std::move(since);
  append->command_->keeps = std::exchange(known.queried, {});
  append->run_ = known.events.prepare_append(append->command_);
  if (append->run_ && signal != nullptr)
    submit_use(append->use_, known, append->run_, append->command_);
  signal = append->command_->stamped_event();
  return append;
}

const char* Append::choose_events() {
  if (list_->is_mutable_or_cloneable) return timed_as_a_whole;
  const bool borrows = use_.event != nullptr && should_borrow(*list_, kind_of_event(use_.event));
  if (use_.event != nullptr && !borrows && !list_->in_order)
    return "a command signals an event that cannot have timestamps, on an out-of-order list";

  // On an in-order list, asking a timestamp event of the program's may block until its command is
  // over.
  if (borrows && !list_->in_order) {
    command_ = list_->events.new_borrowing_command(kind_of(*described_), use_.event);
  } else {
    // Where the host's scope flushes no cache, it is the command's own event that must have it, or
    // the command's writes to host memory get no fence.
    const bool needs_host_scope = use_.event != nullptr && !borrows &&
                                  kind_of_event(use_.event).has_host_scope &&
                                  !list_->events.clock().flushes_for_host();
    auto timed = *list_->events.new_command(kind_of(*described_), needs_host_scope);
    if (!timed->event) return "the driver refused an event to time with";
    timed->borrowed = borrows ? use_.event : nullptr;
    timed->replaces_an_event = use_.event != nullptr && !borrows;
    command_ = std::move(timed);
  }
  use_.kind = borrows ? EventUse::Kind::borrowed : EventUse::Kind::forwarded;
  use_.command = list_->commands.size();
  return nullptr;
}

void Append::finish(ze_result_t status) {
  // This comes before anything that can throw, or the program would wait for ever.
  if (status == ZE_RESULT_SUCCESS && command_) append_signals();
  if (command_) list_->events.end_metrics(command_, status == ZE_RESULT_SUCCESS);
  // A list also joins a capture by waiting for an event of it, which this append may have done.
  const bool runs = status == ZE_RESULT_SUCCESS && !list_->capture.is_on();
  slot_.set_state(runs ? trace::State::accepted : trace::State::refused);
  if (runs) return follow();

  if (run_) run_->give_up(0, "the command was not submitted");
  if (status != ZE_RESULT_SUCCESS) return;
  if (command_) ze::ListEvents::leak(command_);
  add_to_graph(*list_, described_, {command_ ? use_.event : nullptr});
}

void Append::append_signals() {
  if (command_->replaces_an_event) forward_signal(*list_, use_.event, described_->site.activity);
  if (command_->borrowed != nullptr && command_->event)
    forward_signal(*list_, command_->event.get(), described_->site.activity);
}

void Append::follow() {
  if (command_) list_->events.appended(command_, run_);
  if (run_ || passed_over()) {
    list_->follow(std::move(slot_), described_, std::move(run_), 0, ticket_);
  } else if (command_) {
    list_->commands.push_back(described_);
    if (use_.event != nullptr) list_->uses.push_back(use_);
    if (command_->borrowed != nullptr) list_->borrowers[use_.event] = use_.command;
  } else if (!list_->immediate()) {
    list_->untimed.emplace_back(described_, untimed_reason_);
  } else if (untimed_reason_ != nullptr) {
    recorder::finish_untimed(slot_, untimed_reason_);
  }
  if (list_->is_synchronous) list_was_awaited(*list_);
}

}  // namespace oclze::ze_tracer::timing
