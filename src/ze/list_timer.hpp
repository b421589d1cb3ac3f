#pragma once

#include <functional>

#include <oclze/ze/command_list.hpp>

#include "profile/core.hpp"
#include "ze/launch.hpp"
#include "ze/list_events.hpp"

namespace oclze::ze {

/// Counts one command of a run, and has the profiler follow it in the backlog of `source`.
void follow(Shard& shard, const void* source, CountedSite& site, std::shared_ptr<Submission> run,
            std::size_t index = 0, Draw draw = {});

/// Appends and executes one list's profiled commands. For one thread at a time, like the list.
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

  const ListSetup& setup() const { return events_.setup(); }
  const std::string& device_name() const { return events_.clock().device_name(); }

  /// Appends and times a command. Without a site it only marks the start of a span. What cannot be
  /// measured is still appended.
  Result<std::shared_ptr<const TimedCommand>> append(
      Shard& shard, CountedSite* site, const LaunchEvents& events, const Append& append_command,
      Draw draw = {}, std::shared_ptr<const TimedCommand> since = nullptr);

  /// Whether a span may end here that began with this command.
  bool can_end_span(const TimedCommand& marker) const;

  /// `profiler` is null if nothing is to be recorded.
  Result<void> execute(ProfilerCore* profiler, ze_command_queue_handle_t queue,
                       ze_fence_handle_t fence, std::chrono::milliseconds patience);

  /// Waits for all that an immediate list has been given.
  Result<void> finish();

  Result<void> reset();

  Result<void> select_metrics(const std::vector<std::string>& names, std::string_view group) {
    return events_.select_metrics(names, group);
  }

 private:
  ListTimer(const Dispatch& ze, const ListSetup& setup, const DeviceClock& clock)
      : ze_(ze), events_(ze, setup, clock) {}

  const Dispatch& ze_;
  ListEvents events_;
  /// Has the site of each of a regular list's commands, or null for the start of a span.
  std::vector<SharedSite> sites_;
  /// Last, to be destroyed before what it refers to.
  Owned<ze_command_list_handle_t> owner_;
};

/// The library's way into a CommandList.
struct ListAccess {
  static CommandList wrap(std::unique_ptr<ListTimer> timer);
  static Result<ListTimer*> timer_of(CommandList& list);
};

}  // namespace oclze::ze
