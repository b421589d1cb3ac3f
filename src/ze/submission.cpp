#include "ze/submission.hpp"

#include <algorithm>

namespace oclze::ze {

Submission::Submission(const DeviceClock& clock, TimedCommands commands,
                       std::shared_ptr<Rescue> gate)
    : clock_(clock),
      in_use_{std::move(commands), std::move(gate)},
      results_(in_use_.commands.size()),
      unfinished_(results_.size()),
      submitted_(clock.sample()) {}

bool Submission::poll() {
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < results_.size(); ++i) poll(i);
  return unfinished_ == 0;
}

std::optional<ProfileRecord> Submission::take(std::size_t index) {
  const std::lock_guard lock(mutex_);
  if (!poll(index)) return std::nullopt;
  return std::exchange(*results_[index], {});
}

void Submission::read_from(std::shared_ptr<Rescue> rescue) {
  const std::lock_guard lock(mutex_);
  if (unfinished_ > 0) in_use_.rescue = std::move(rescue);
}

std::shared_ptr<void> Submission::abandon(const std::string& reason) {
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < results_.size(); ++i) {
    if (results_[i]) continue;
    results_[i] = in_use_.commands[i]->record.value_or(ProfileRecord());
    results_[i]->untimed_reason = reason;
  }
  unfinished_ = 0;
  return std::make_shared<InUse>(std::exchange(in_use_, {}));
}

bool Submission::poll(std::size_t index) {
  if (results_[index]) return true;
  const TimedCommand& command = *in_use_.commands[index];
  const auto over = is_over(command);
  if (over && !*over) return false;

  ProfileRecord& record = results_[index].emplace(command.record.value_or(ProfileRecord()));
  if (command.record && record.untimed_reason.empty()) {
    const auto measured = over ? measure(command, record) : over.error();
    if (!measured) record.untimed_reason = measured.error().message;
  }
  if (--unfinished_ == 0) in_use_ = {};
  return true;
}

Result<bool> Submission::is_over(const TimedCommand& command) const {
  if (!command.event) return true;
  if (in_use_.rescue) return clock_.has_signalled(in_use_.rescue->done());
  if (in_use_.gate && !OCLZE_TRY(clock_.has_signalled(in_use_.gate->done()))) return false;
  if (command.metrics && !OCLZE_TRY(clock_.has_signalled(command.metrics->ready.get())))
    return false;
  return clock_.has_signalled(command.event.get());
}

Result<ze_kernel_timestamp_data_t> Submission::ticks_of(const TimedCommand& command) const {
  ze_event_handle_t event = command.event.get();
  return in_use_.rescue ? in_use_.rescue->ticks_of(event) : clock_.ticks_of(event);
}

Result<void> Submission::measure(const TimedCommand& command, ProfileRecord& record) const {
  if (command.metrics) {
    auto values = in_use_.gate || in_use_.rescue
                      ? make_error(ErrorKind::unsupported, "the list's executions overlapped")
                      : command.metrics->session->read(command.metrics->query.get());
    if (!values) record.metrics_error = values.error().message;
    record.metrics = std::move(values).value_or({});
  }

  const TickSample submitted = OCLZE_TRY(submitted_);
  const auto ticks = OCLZE_TRY(ticks_of(command));
  TileTime time = clock_.place_after(submitted, ticks);
  if (command.since) {
    // Counted back from the end, since on an immediate list a span begins before this submission.
    const std::uint64_t began = OCLZE_TRY(ticks_of(*command.since)).kernelEnd;
    const std::uint64_t duration_ns = clock_.duration_ns({began, ticks.kernelEnd});
    time.end_ns = std::max(time.end_ns, duration_ns);
    time.start_ns = time.end_ns - duration_ns;
  } else if (record.shape && !in_use_.rescue) {
    record.tiles = clock_.tile_times(command.event.get(), submitted);
  }

  const std::uint64_t submit_ns = std::min(submitted.host_ns, time.start_ns);
  const std::uint64_t appended_ns = (command.since ? *command.since : command).appended_ns;
  record.timestamps = {std::min(appended_ns, submit_ns), submit_ns, time.start_ns, time.end_ns};
  return {};
}

}  // namespace oclze::ze
