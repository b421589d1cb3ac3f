#include "ze/submission.hpp"

#include <algorithm>

namespace oclze::ze {

Submission::Submission(const DeviceClock& clock, TimedCommands commands,
                       std::shared_ptr<EndMarker> end)
    : clock_(clock),
      in_use_{std::move(commands), std::move(end)},
      outcomes_(in_use_.commands.size()),
      submitted_(clock.sample()) {}

bool Submission::poll() {
  const std::lock_guard lock(mutex_);
  bool over = !in_use_.end || clock_.has_signalled(in_use_.end->event.get()).value_or(true);
  for (std::size_t i = 0; i < outcomes_.size(); ++i) over = poll(i) && over;
  if (over) in_use_ = {};
  return over;
}

std::optional<ProfileRecord> Submission::take(std::size_t index) {
  const std::lock_guard lock(mutex_);
  if (!poll(index)) return std::nullopt;
  return std::exchange(outcomes_[index]->record, {});
}

std::optional<ze_kernel_timestamp_result_t> Submission::ticks(std::size_t index) {
  const std::lock_guard lock(mutex_);
  return poll(index) ? outcomes_[index]->ticks : std::nullopt;
}

std::shared_ptr<void> Submission::abandon(const std::string& reason) {
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < outcomes_.size(); ++i) {
    if (outcomes_[i]) continue;
    outcomes_[i] = {in_use_.commands[i]->record.value_or(ProfileRecord())};
    outcomes_[i]->record.untimed_reason = reason;
  }
  return std::make_shared<InUse>(std::exchange(in_use_, {}));
}

bool Submission::poll(std::size_t index) {
  if (outcomes_[index]) return true;
  const TimedCommand& command = *in_use_.commands[index];
  const auto over = is_over(command);
  if (over && !*over) return false;
  if (over && command.is_kernel && command.replaces_an_event && command.event) {
    clock_.print_output_of(command.event.get());
  }

  Outcome& outcome = outcomes_[index].emplace(Outcome{command.record.value_or(ProfileRecord())});
  if (command.record && outcome.record.untimed_reason.empty()) {
    const auto measured = over ? measure(command, outcome) : over.error();
    if (!measured) outcome.record.untimed_reason = measured.error().message;
  }
  return true;
}

Result<bool> Submission::is_over(const TimedCommand& command) const {
  if (!command.event) return true;
  if (command.metrics && !OCLZE_TRY(clock_.has_signalled(command.metrics->ready.get())))
    return false;
  return clock_.has_signalled(command.event.get());
}

Result<void> Submission::measure(const TimedCommand& command, Outcome& outcome) const {
  ProfileRecord& record = outcome.record;
  if (command.metrics) {
    auto values = command.metrics->session->read(command.metrics->query.get());
    if (!values) record.metrics_error = values.error().message;
    record.metrics = std::move(values).value_or({});
  }

  const TickSample submitted = OCLZE_TRY(submitted_);
  // When an event is reset, Intel's old drivers forget that its command has several parts, and time
  // only the first. On a single tile, a kernel's second part is just a cache flush.
  const bool every_part_matters = record.bytes || clock_.has_tiles();
  if (every_part_matters && command.packets > 1 && clock_.packets_of(command.event.get()) == 1) {
    return make_error(ErrorKind::unsupported,
                      "this driver times such a command only in a list's first execution");
  }
  outcome.ticks = OCLZE_TRY(clock_.ticks_of(command.event.get()));
  TileTime time = clock_.place_after(submitted, outcome.ticks->global);
  if (command.since) {
    // Counted back from the end, since on an immediate list a span begins before this submission.
    const std::uint64_t began =
        OCLZE_TRY(clock_.ticks_of(command.since->event.get())).global.kernelEnd;
    const std::uint64_t duration_ns = clock_.duration_ns({began, outcome.ticks->global.kernelEnd});
    time.end_ns = std::max(time.end_ns, duration_ns);
    time.start_ns = time.end_ns - duration_ns;
  } else if (command.is_kernel) {
    record.tiles = clock_.tile_times(command.event.get(), submitted);
  }

  const std::uint64_t submit_ns = std::min(submitted.host_ns, time.start_ns);
  const std::uint64_t appended_ns = (command.since ? *command.since : command).appended_ns;
  record.timestamps = {std::min(appended_ns, submit_ns), submit_ns, time.start_ns, time.end_ns};
  return {};
}

}  // namespace oclze::ze
