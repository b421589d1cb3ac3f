#include "ze/submission.hpp"

#include <algorithm>

namespace oclze::ze {
namespace {

bool are_written(const ze_kernel_timestamp_result_t& ticks) {
  return ticks.global.kernelStart != 0 && ticks.global.kernelEnd != 0;
}

}  // namespace

Submission::Moment Submission::now(const DeviceClock& clock) {
  auto sample = std::make_shared<const Result<TickSample>>(clock.sample());
  const std::uint64_t host_ns = *sample ? (*sample)->host_ns : host_time_ns();
  return {host_ns, std::move(sample)};
}

Submission::Submission(const DeviceClock& clock,
                       std::span<const std::shared_ptr<const TimedCommand>> commands,
                       Moment submitted, std::shared_ptr<EndMarker> end)
    : clock_(clock),
      several_parts_(commands.size() == 1 ? 0 : commands.size()),
      parts_(commands.size() == 1 ? std::span(&only_part_, 1) : std::span(several_parts_)),
      end_(std::move(end)),
      submitted_(std::move(submitted)) {
  for (std::size_t i = 0; i < commands.size(); ++i) parts_[i].command = commands[i];
}

Submission::Submission(const DeviceClock& clock, ze_event_handle_t event)
    : clock_(clock),
      only_part_{std::make_shared<const TimedCommand>(TimedCommand{.borrowed = event})},
      parts_(&only_part_, 1),
      submitted_{host_time_ns()} {}

bool Submission::poll() {
  const std::lock_guard lock(mutex_);
  if (is_over_) return true;
  bool over = !end_ || clock_.has_signalled(end_->event.get()).value_or(true);
  for (Part& part : parts_) over = poll(part) && over;
  // An event that follows a borrowed one, or its copy, is in use until it is signalled itself.
  for (const Part& part : parts_) {
    const TimedCommand* command = over ? part.command.get() : nullptr;
    if (command != nullptr && (command->borrowed != nullptr || command->copied) && command->event)
      over = clock_.has_signalled(command->event.get()).value_or(true);
  }
  if (!over) return false;
  for (Part& part : parts_) part.command.reset();
  end_.reset();
  return is_over_ = true;
}

std::optional<Outcome> Submission::take(std::size_t index) {
  const std::lock_guard lock(mutex_);
  if (!poll(parts_[index])) return std::nullopt;
  return std::move(parts_[index].outcome);
}

std::optional<ze_kernel_timestamp_result_t> Submission::ticks(std::size_t index) {
  const std::lock_guard lock(mutex_);
  return poll(parts_[index]) ? parts_[index].ticks : std::nullopt;
}

void Submission::expect_other_than(std::size_t index, SharedTicks earlier) {
  const std::lock_guard lock(mutex_);
  parts_[index].earlier_ticks = std::move(earlier);
}

void Submission::seen_signalled(std::size_t index) {
  const std::lock_guard lock(mutex_);
  poll(parts_[index], true);
}

std::shared_ptr<const TimedCommand> Submission::unfinished_command(std::size_t index) {
  const std::lock_guard lock(mutex_);
  return poll(parts_[index]) ? nullptr : parts_[index].command;
}

void Submission::replace(std::size_t index, std::shared_ptr<const TimedCommand> command) {
  const std::lock_guard lock(mutex_);
  // If the command has ended meanwhile, this still keeps what the device is going to use.
  parts_[index].command = std::move(command);
  is_over_ = false;
}

void Submission::give_up(std::size_t index, const std::string& reason) {
  const std::lock_guard lock(mutex_);
  if (!parts_[index].outcome) parts_[index].outcome = Outcome::untimed(reason);
}

std::shared_ptr<void> Submission::abandon(const std::string& reason) {
  const std::lock_guard lock(mutex_);
  auto in_use = std::make_shared<std::vector<std::shared_ptr<const void>>>();
  for (Part& part : parts_) {
    if (!part.outcome) part.outcome = Outcome::untimed(reason);
    in_use->push_back(std::move(part.command));
  }
  in_use->push_back(std::move(end_));
  is_over_ = true;
  return in_use;
}

bool Submission::poll(Part& part, bool was_seen) {
  using Kind = TimedCommand::Kind;
  if (part.outcome) return true;
  const TimedCommand& command = *part.command;
  const auto over = is_over(part, was_seen);
  if (over && !*over) return false;
  if (over && command.kind == Kind::kernel && command.replaces_an_event && command.event)
    clock_.print_output_of(command.event.get());

  Outcome& outcome = part.outcome.emplace();
  if (command.setbacks) outcome.add_details() = *command.setbacks;
  if (command.kind == Kind::start_of_span || command.stamped_event() == nullptr) return true;
  const auto measured = !over               ? over.error()
                        : submitted_.sample ? measure(part)
                                            : measure_tracked(part);
  if (!measured) outcome.add_details().untimed_reason = measured.error().message;
  return true;
}

Result<bool> Submission::is_over(const Part& part, bool was_seen) const {
  const TimedCommand& command = *part.command;
  if (!submitted_.sample) return clock_.has_signalled(command.borrowed);
  if (command.metrics && !OCLZE_TRY(clock_.has_signalled(command.metrics->ready.get())))
    return false;
  if (command.borrowed != nullptr) {
    if (command.event && OCLZE_TRY(clock_.has_signalled(command.event.get()))) return true;
    return command.event && !was_seen ? false : has_new_ticks(part, was_seen);
  }
  if (!command.event) return true;
  if (command.copied && *submitted_.sample && !are_written(*command.copied)) {
    OCLZE_TRY(clock_.has_signalled(command.event.get()));  // The device may have been lost.
    return false;
  }
  return clock_.has_signalled(command.event.get());
}

Result<bool> Submission::has_new_ticks(const Part& part, bool was_seen) const {
  ze_event_handle_t event = part.command->borrowed;
  if (!was_seen && !OCLZE_TRY(clock_.has_signalled(event))) return false;
  if (!*submitted_.sample) return true;
  const auto ticks = clock_.ticks_of(event);
  if (!ticks || !part.earlier_ticks) return ticks.ok();
  const ze_kernel_timestamp_data_t& old = part.earlier_ticks->global;
  return are_written(*part.earlier_ticks) && ticks->global.kernelStart != old.kernelStart &&
         ticks->global.kernelEnd != old.kernelEnd;
}

Result<void> Submission::measure(Part& part) const {
  using Kind = TimedCommand::Kind;
  const TimedCommand& command = *part.command;
  Outcome& outcome = *part.outcome;
  if (command.metrics) {
    auto values = command.metrics->session->read(command.metrics->query.get());
    if (!values) outcome.add_details().metrics_error = values.error().message;
    outcome.add_details().metrics = std::move(values).value_or({});
  }

  if (!*submitted_.sample) return submitted_.sample->error();
  const TickSample& sample = **submitted_.sample;
  // When an event is reset, Intel's old drivers forget that its command has several parts, and time
  // only the first. On a single tile, a kernel's second part is just a cache flush.
  const bool every_part_matters = command.kind == Kind::transfer || clock_.has_tiles();
  if (every_part_matters && command.packets > 1 &&
      clock_.packets_of(command.stamped_event()) == 1) {
    return make_error(ErrorKind::unsupported,
                      "this driver times such a command only in a list's first execution");
  }
  part.ticks =
      command.copied ? *command.copied : OCLZE_TRY(clock_.ticks_of(command.stamped_event()));
  TileTime time = clock_.place_after(sample, part.ticks->global);
  if (command.since) {
    // Counted back from the end, since on an immediate list a span begins before this submission.
    const std::uint64_t began =
        OCLZE_TRY(clock_.ticks_of(command.since->event.get())).global.kernelEnd;
    const std::uint64_t duration_ns = clock_.duration_ns({began, part.ticks->global.kernelEnd});
    time.end_ns = std::max(time.end_ns, duration_ns);
    time.start_ns = time.end_ns - duration_ns;
  } else if (command.kind == Kind::kernel && !command.copied && clock_.has_tiles()) {
    outcome.add_details().tiles = clock_.tile_times(command.stamped_event(), sample);
  }

  constexpr std::uint64_t a_year_ns = 365ULL * 24 * 3600 * 1'000'000'000;
  if (time.end_ns - time.start_ns > a_year_ns)
    return make_error(ErrorKind::driver, "the driver gave an end before its start");

  const std::uint64_t submit_ns = std::min(submitted_.host_ns, time.start_ns);
  const std::uint64_t appended_ns = (command.since ? *command.since : command).appended_ns;
  outcome.times = {std::min(appended_ns, submit_ns), submit_ns, time.start_ns, time.end_ns};
  return {};
}

Result<void> Submission::measure_tracked(Part& part) const {
  const auto finished = OCLZE_TRY(clock_.sample());
  const auto ticks = OCLZE_TRY(clock_.ticks_of(part.command->borrowed));
  const TileTime time = clock_.place_before(finished, ticks.global);
  const std::uint64_t known_ns = std::min(submitted_.host_ns, time.start_ns);
  part.outcome->times = {known_ns, known_ns, time.start_ns, time.end_ns};
  return {};
}

}  // namespace oclze::ze
