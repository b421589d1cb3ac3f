#pragma once

#include <mutex>
#include <span>

#include "base/brief_mutex.hpp"
#include "profile/outcome.hpp"
#include "ze/device_clock.hpp"
#include "ze/end_marker.hpp"
#include "ze/timed_command.hpp"

namespace oclze::ze {

/// One run of some commands: an append to an immediate list, or an execution of a regular one.
///
/// Its list and its backlog both poll it, from any thread. Whichever sees a command finish reads
/// its times, so that they survive the event's reuse and the list's destruction.
class Submission {
 public:
  /// When the driver got the commands.
  struct Moment {
    std::uint64_t host_ns = 0;
    /// A reading of both clocks from then, or a little earlier.
    std::shared_ptr<const Result<TickSample>> sample;
  };
  /// Reads the clocks.
  static Moment now(const DeviceClock& clock);

  /// Make it just before the driver gets the commands.
  Submission(const DeviceClock& clock,
             std::span<const std::shared_ptr<const TimedCommand>> commands, Moment submitted,
             std::shared_ptr<EndMarker> end = nullptr);
  /// Follows a command that somebody else has submitted, by an event with its timestamps.
  Submission(const DeviceClock& clock, ze_event_handle_t event);

  std::size_t size() const { return parts_.size(); }
  /// Whether all of it is over.
  bool poll();
  /// If this command is over, gives its outcome, once.
  std::optional<Outcome> take(std::size_t index);
  /// If this command is over and was timed, its timestamps as the driver gave them.
  std::optional<ze_kernel_timestamp_result_t> ticks(std::size_t index);

  // These are for commands with borrowed events.

  /// Until the command has run, its event may still show these timestamps of its last use.
  void expect_other_than(std::size_t index, SharedTicks earlier);
  /// Reads a command whose event the program has seen signalled. Asking that event cannot block
  /// now.
  void seen_signalled(std::size_t index);
  /// Gives the command as it is now, or null if it is over.
  std::shared_ptr<const TimedCommand> unfinished_command(std::size_t index);
  void replace(std::size_t index, std::shared_ptr<const TimedCommand> command);
  /// Ends the command without a time, unless it is over.
  void give_up(std::size_t index, const std::string& reason);

  /// Ends the commands that are not over without a time, and gives what the device may still use.
  std::shared_ptr<void> abandon(const std::string& reason);

 private:
  struct Part {
    /// The command is let go of once the whole run is over.
    std::shared_ptr<const TimedCommand> command;
    SharedTicks earlier_ticks;
    std::optional<Outcome> outcome;
    std::optional<ze_kernel_timestamp_result_t> ticks;
  };

  bool poll(Part& part, bool was_seen = false);
  Result<bool> is_over(const Part& part, bool was_seen) const;
  Result<bool> has_new_ticks(const Part& part, bool was_seen) const;
  Result<void> measure(Part& part) const;
  Result<void> measure_tracked(Part& part) const;

  const DeviceClock& clock_;
  BriefMutex mutex_;
  /// Most runs have one command, which needs no allocation.
  Part only_part_;
  std::vector<Part> several_parts_;
  std::span<Part> parts_;
  std::shared_ptr<EndMarker> end_;
  /// A tracked command has no sample.
  Moment submitted_;
  bool is_over_ = false;
};

}  // namespace oclze::ze
