#pragma once

#include <deque>
#include <functional>

#include <oclze/ze/command_list.hpp>

#include "profile/core.hpp"
#include "ze/launch.hpp"
#include "ze/submission.hpp"

namespace oclze::ze {

struct ListSetup {
  ze_context_handle_t context;
  ze_device_handle_t device;
  ze_command_list_handle_t list;
  ListKind kind;
  std::uint32_t ordinal;
};

/// Times the commands of one list. For one thread at a time, like the list.
class ListTimer {
 public:
  /// Appends a command that signals the given event after waiting for the given ones.
  using Append = std::function<Result<void>(ze_event_handle_t signal, WaitList waits)>;

  /// `owner`, if not null, is the list itself.
  static Result<std::unique_ptr<ListTimer>> create(const Dispatch& ze, const ListSetup& setup,
                                                   Owned<ze_command_list_handle_t> owner);
  ListTimer(const ListTimer&) = delete;
  ListTimer& operator=(const ListTimer&) = delete;
  ~ListTimer();

  const ListSetup& setup() const { return setup_; }

  /// Appends and times a command. Without a record it only marks the start of a span. What cannot
  /// be measured is still appended.
  Result<std::shared_ptr<const TimedCommand>> append(
      ProfilerCore& profiler, std::optional<ProfileRecord> record, const LaunchEvents& events,
      const Append& append_command, std::shared_ptr<const TimedCommand> since = nullptr);

  /// Whether a span may end here that began with this command.
  bool can_end_span(const TimedCommand& marker) const;

  /// `profiler` is null if nothing is to be recorded.
  Result<void> execute(ProfilerCore* profiler, ze_command_queue_handle_t queue,
                       ze_fence_handle_t fence);

  Result<void> reset();

  Result<void> select_metrics(const std::vector<std::string>& names, std::string_view group);

 private:
  ListTimer(const Dispatch& ze, const ListSetup& setup, const DeviceClock& clock, bool computes);

  Result<MetricProbe> begin_metrics(WaitList& waits);
  void end_metrics(TimedCommand& command);
  Result<std::shared_ptr<Rescue>> free_events();
  void follow(ProfilerCore* profiler, const TimedCommands& commands,
              std::shared_ptr<Submission> run);
  /// Lets go of finished runs. True if none is left.
  bool retire();

  const Dispatch& ze_;
  const ListSetup setup_;
  const DeviceClock& clock_;
  const bool computes_;

  std::shared_ptr<Pool<TimestampEvents>> events_;
  std::shared_ptr<MetricSession> metrics_;
  /// What a regular list holds.
  TimedCommands commands_;
  bool executed_ = false;
  std::deque<std::shared_ptr<Submission>> running_;
  /// What a failed append may have left in the list.
  std::vector<std::shared_ptr<void>> stranded_;
  /// Last, to be destroyed before what it refers to.
  Owned<ze_command_list_handle_t> owner_;
};

/// The library's way into a CommandList.
struct ListAccess {
  static CommandList wrap(std::unique_ptr<ListTimer> timer);
  static Result<ListTimer*> timer_of(CommandList& list);
};

}  // namespace oclze::ze
