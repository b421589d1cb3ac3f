#include "ze/submission.hpp"

#include <algorithm>

namespace oclze::ze {
namespace {

bool are_written(const ze_kernel_timestamp_result_t& ticks) {
  return ticks.global.kernelStart != 0 && ticks.global.kernelEnd != 0;
}

}  // namespace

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
  // An event that follows a borrowed one, or its copy, is in use until it is signalled itself.
  for (const auto& command : in_use_.commands) {
    if (over && (command->borrowed != nullptr || command->copied) && command->event)
      over = clock_.has_signalled(command->event.get()).value_or(true);
  }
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

void Submission::expect_other_than(std::size_t index, SharedTicks earlier) {
  const std::lock_guard lock(mutex_);
  earlier_ticks_[index] = std::move(earlier);
}

void Submission::seen_signalled(std::size_t index) {
  const std::lock_guard lock(mutex_);
  poll(index, true);
}

std::shared_ptr<const TimedCommand> Submission::unfinished_command(std::size_t index) {
  const std::lock_guard lock(mutex_);
  return poll(index) ? nullptr : in_use_.commands[index];
}

void Submission::replace(std::size_t index, std::shared_ptr<const TimedCommand> command) {
  const std::lock_guard lock(mutex_);
  // If the command has ended meanwhile, this still keeps what the device is going to use.
  in_use_.commands.resize(outcomes_.size(), command);
  in_use_.commands[index] = std::move(command);
}

void Submission::give_up(std::size_t index, const std::string& reason) {
  const std::lock_guard lock(mutex_);
  end_untimed(index, reason);
}

void Submission::end_untimed(std::size_t index, const std::string& reason) {
  if (outcomes_[index]) return;
  outcomes_[index] = {in_use_.commands[index]->record.value_or(ProfileRecord())};
  outcomes_[index]->record.untimed_reason = reason;
}

std::shared_ptr<void> Submission::abandon(const std::string& reason) {
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < outcomes_.size(); ++i) end_untimed(i, reason);
  return std::make_shared<InUse>(std::exchange(in_use_, {}));
}

bool Submission::poll(std::size_t index, bool was_seen) {
  if (outcomes_[index]) return true;
  const TimedCommand& command = *in_use_.commands[index];
  const auto over = is_over(index, was_seen);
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

Result<bool> Submission::is_over(std::size_t index, bool was_seen) const {
  const TimedCommand& command = *in_use_.commands[index];
  if (command.borrowed != nullptr) {
    if (command.event && OCLZE_TRY(clock_.has_signalled(command.event.get()))) return true;
    return command.event && !was_seen ? false : has_new_ticks(index, was_seen);
  }
  if (!command.event) return true;
  if (command.copied && submitted_ && !are_written(*command.copied)) {
    OCLZE_TRY(clock_.has_signalled(command.event.get()));  // The device may have been lost.
    return false;
  }
  if (command.metrics && !OCLZE_TRY(clock_.has_signalled(command.metrics->ready.get())))
    return false;
  return clock_.has_signalled(command.event.get());
}

Result<bool> Submission::has_new_ticks(std::size_t index, bool was_seen) const {
  ze_event_handle_t event = in_use_.commands[index]->borrowed;
  if (!was_seen && !OCLZE_TRY(clock_.has_signalled(event))) return false;
  if (!submitted_) return true;
  const auto ticks = clock_.ticks_of(event);
  const auto earlier = earlier_ticks_.find(index);
  if (!ticks || earlier == earlier_ticks_.end()) return ticks.ok();
  const ze_kernel_timestamp_data_t& old = earlier->second->global;
  return are_written(*earlier->second) && ticks->global.kernelStart != old.kernelStart &&
         ticks->global.kernelEnd != old.kernelEnd;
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
  if (every_part_matters && command.packets > 1 &&
      clock_.packets_of(command.stamped_event()) == 1) {
    return make_error(ErrorKind::unsupported,
                      "this driver times such a command only in a list's first execution");
  }
  outcome.ticks =
      command.copied ? *command.copied : OCLZE_TRY(clock_.ticks_of(command.stamped_event()));
  TileTime time = clock_.place_after(submitted, outcome.ticks->global);
  if (command.since) {
    // Counted back from the end, since on an immediate list a span begins before this submission.
    const std::uint64_t began =
        OCLZE_TRY(clock_.ticks_of(command.since->event.get())).global.kernelEnd;
    const std::uint64_t duration_ns = clock_.duration_ns({began, outcome.ticks->global.kernelEnd});
    time.end_ns = std::max(time.end_ns, duration_ns);
    time.start_ns = time.end_ns - duration_ns;
  } else if (command.is_kernel && !command.copied) {
    record.tiles = clock_.tile_times(command.stamped_event(), submitted);
  }

  constexpr std::uint64_t a_year_ns = 365ULL * 24 * 3600 * 1'000'000'000;
  if (time.end_ns - time.start_ns > a_year_ns)
    return make_error(ErrorKind::driver, "the driver gave an end before its start");

  const std::uint64_t submit_ns = std::min(submitted.host_ns, time.start_ns);
  const std::uint64_t appended_ns = (command.since ? *command.since : command).appended_ns;
  record.timestamps = {std::min(appended_ns, submit_ns), submit_ns, time.start_ns, time.end_ns};
  return {};
}

}  // namespace oclze::ze
