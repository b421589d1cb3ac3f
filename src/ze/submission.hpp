#pragma once

#include <mutex>

#include "ze/device_clock.hpp"
#include "ze/rescue.hpp"
#include "ze/timed_command.hpp"

namespace oclze::ze {

/// One run of some commands: an append to an immediate list, or an execution of a regular one.
///
/// Its list and the profiler both poll it, from any thread. Whichever sees a command finish reads
/// its times, so that they survive the event's reuse and the list's destruction.
class Submission {
 public:
  /// Make it just before the driver gets the commands. Until `gate` is done, their events still
  /// belong to the run before.
  Submission(const DeviceClock& clock, TimedCommands commands,
             std::shared_ptr<Rescue> gate = nullptr);

  /// Whether every command is over.
  bool poll();
  /// If this command is over, gives its record, once.
  std::optional<ProfileRecord> take(std::size_t index);

  /// From now on the timestamps are to be found there, and not in the events.
  void read_from(std::shared_ptr<Rescue> rescue);

  /// Ends the commands that are not over without a time, and gives what the device may still use.
  std::shared_ptr<void> abandon(const std::string& reason);

 private:
  bool poll(std::size_t index);
  Result<bool> is_over(const TimedCommand& command) const;
  Result<void> measure(const TimedCommand& command, ProfileRecord& record) const;
  Result<ze_kernel_timestamp_data_t> ticks_of(const TimedCommand& command) const;

  /// What the device uses. Let go of as soon as all commands are over.
  struct InUse {
    TimedCommands commands;
    std::shared_ptr<Rescue> gate;
    std::shared_ptr<Rescue> rescue;
  };

  const DeviceClock& clock_;
  std::mutex mutex_;
  InUse in_use_;
  std::vector<std::optional<ProfileRecord>> results_;
  std::size_t unfinished_;
  Result<TickSample> submitted_;
};

}  // namespace oclze::ze
