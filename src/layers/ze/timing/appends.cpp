#include "layers/ze/timing/appends.hpp"

namespace oclze::ze_tracer::timing {

std::unique_ptr<Append> Append::begin(ze_command_list_handle_t list, ze_event_handle_t& signal,
                                      Described&& command) {
  auto append = std::make_unique<Append>();
  append->list_ = find_list(list);
  // A regular list may be executed after the pause, so it is prepared all the same.
  if (!append->list_ || (append->list_->immediate() && recorder::paused()) ||
      append->list_->capture.is_on()) {
    signals_directly(list, signal);
    return nullptr;
  }
  ze::ListEvents& events = append->list_->events;

  command.site.api = Api::level_zero;
  command.site.device = events.clock().device_name();
  command.key = recorder::key_of(command.site);
  command.signal = signal;
  command.untimed_reason = append->list_->untimed_reason;
  const bool is_kernel = command.site.activity == trace::Activity::kernel;

  // A regular list would repeat one choice at every execution, so all of its launches are timed.
  if (append->list_->immediate()) {
    const trace::Site& site = command.site;
    const Pick pick = is_kernel && recorder::samples()
                          ? recorder::draw(Hasher().add(site.name).value(), site.shape)
                          : Pick::certain;
    append->slot_ = begin_command(command, list, pick);
  }
  if (append->passed_over()) {
    signals_directly(list, signal);
    return append;
  }

  if (command.untimed_reason == nullptr) {
    append->command_ = *events.new_command(ProfileRecord{.bytes = command.bytes}, is_kernel);
    append->command_->replaces_an_event = signal != nullptr;
    if (!append->command_->event)
      command.untimed_reason = "the driver refused an event to time with";
  }
  append->described_ = std::make_shared<const Described>(std::move(command));
  if (append->described_->untimed_reason != nullptr) {
    signals_directly(list, signal);
    return append;
  }

  append->run_ = events.prepare_append(append->command_);
  signal = append->command_->event.get();
  return append;
}

void Append::finish(ze_result_t status) {
  // A list also joins a capture by waiting for an event of it, which this append may have done.
  const bool captured = list_->capture.is_on();
  const bool runs = status == ZE_RESULT_SUCCESS && !captured;
  slot_.set_state(runs ? trace::State::accepted : trace::State::refused);
  if (status != ZE_RESULT_SUCCESS || (captured && !run_)) return;
  if (passed_over()) return list_->backlog->add_unwatched(std::move(slot_));
  if (described_->untimed_reason != nullptr) {
    if (!list_->immediate()) list_->untimed.push_back(described_);
    return recorder::finish_untimed(slot_, described_->untimed_reason);
  }

  // The barrier comes before anything that can throw, or the program would wait for ever.
  ze_command_list_handle_t list = list_->events.setup().list;
  if (ze_event_handle_t signal = described_->signal) {
    if (api().zeCommandListAppendBarrier(list, signal, 0, nullptr) != ZE_RESULT_SUCCESS) {
      api().zeCommandListAppendSignalEvent(list, signal);
    }
  }
  if (captured) return ze::ListEvents::captured(command_);
  list_->events.appended(command_, run_);
  if (run_) return list_->follow({slot_, described_, run_, 0});
  list_->commands.push_back(described_);
}

}  // namespace oclze::ze_tracer::timing
