#pragma once

#include <map>
#include <mutex>

#include "ze/device_clock.hpp"
#include "ze/end_marker.hpp"
#include "ze/timed_command.hpp"

namespace oclze::ze {

/// One run of some commands: an append to an immediate list, or an execution of a regular one.
///
/// Its list and the profiler both poll it, from any thread. Whichever sees a command finish reads
/// its times, so that they survive the event's reuse and the list's destruction.
class Submission {
 public:
  /// Make it just before the driver gets the commands.
  Submission(const DeviceClock& clock, TimedCommands commands,
             std::shared_ptr<EndMarker> end = nullptr);

  std::size_t size() const { return outcomes_.size(); }
  /// Whether all of it is over.
  bool poll();
  /// If this command is over, gives its record, once.
  std::optional<ProfileRecord> take(std::size_t index);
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
  struct Outcome {
    ProfileRecord record;
    std::optional<ze_kernel_timestamp_result_t> ticks;
  };
  /// What the device uses.
  struct InUse {
    TimedCommands commands;
    std::shared_ptr<EndMarker> end;
  };

  bool poll(std::size_t index, bool was_seen = false);
  Result<bool> is_over(std::size_t index, bool was_seen) const;
  Result<bool> has_new_ticks(std::size_t index, bool was_seen) const;
  void end_untimed(std::size_t index, const std::string& reason);
  Result<void> measure(const TimedCommand& command, Outcome& outcome) const;

  const DeviceClock& clock_;
  std::mutex mutex_;
  InUse in_use_;
  std::vector<std::optional<Outcome>> outcomes_;
  std::map<std::size_t, SharedTicks> earlier_ticks_;
  Result<TickSample> submitted_;
};

}  // namespace oclze::ze
