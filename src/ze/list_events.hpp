#pragma once

#include <array>
#include <chrono>
#include <deque>

#include <oclze/ze/command_list.hpp>

#include "ze/submission.hpp"

namespace oclze::ze {

struct ListSetup {
  ze_context_handle_t context;
  ze_device_handle_t device;
  ze_command_list_handle_t list;
  ListKind kind;
  std::uint32_t ordinal;
  bool may_be_in_order = false;
  /// The tracer's events have no scope, so that they add no cache flush.
  ze_event_scope_flags_t event_scope = ZE_EVENT_SCOPE_FLAG_HOST;
  StreamProfiling profiling = StreamProfiling::on;
};

/// The events that time one list, and the runs that use them. It appends only metric queries, so it
/// serves both the library and the tracer. For one thread at a time, like the list.
class ListEvents {
 public:
  ListEvents(const Dispatch& ze, const ListSetup& setup, const DeviceClock& clock);
  ListEvents(const ListEvents&) = delete;
  ListEvents& operator=(const ListEvents&) = delete;
  ~ListEvents() { abandon_unfinished(); }

  const ListSetup& setup() const { return setup_; }
  const DeviceClock& clock() const { return clock_; }
  Pool<TimestampEvents>& pool() const { return *pool_; }
  /// What a regular list holds.
  const TimedCommands& commands() const { return commands_; }

  /// A command that is about to be appended. If there is no event for it, its setbacks say why.
  Result<std::shared_ptr<TimedCommand>> new_command(TimedCommand::Kind kind,
                                                    bool needs_host_scope = false);
  /// The same for a command that signals an event of the program's, and has none of its own yet.
  std::shared_ptr<TimedCommand> new_borrowing_command(TimedCommand::Kind kind,
                                                      ze_event_handle_t borrowed);
  /// Call it just before the append. Null on a regular list.
  std::shared_ptr<Submission> prepare_append(const std::shared_ptr<const TimedCommand>& command);
  void appended(const std::shared_ptr<TimedCommand>& command, std::shared_ptr<Submission> run);

  /// Chooses the metrics of later kernels, or none.
  Result<void> select_metrics(const std::vector<std::string>& names, std::string_view group);
  bool has_metrics() const { return metrics_ != nullptr; }
  /// If metrics are chosen, these two append a query around a kernel, whose append may have failed.
  /// The first also appends a wait for the kernel's events, which the query should not measure.
  void begin_metrics(TimedCommand& command, std::span<ze_event_handle_t> waits);
  void end_metrics(const std::shared_ptr<TimedCommand>& command, bool was_appended);
  /// Keeps what a failed call may have left in the list, until that is reset.
  void strand(std::shared_ptr<void> object) { stranded_.push_back(std::move(object)); }

  void replace_command(std::size_t index, std::shared_ptr<const TimedCommand> command) {
    commands_[index] = std::move(command);
  }

  /// An execution of a regular list. A `marker` must be executed right after it.
  struct Execution {
    std::shared_ptr<Submission> run;
    ze_command_list_handle_t marker;
  };
  /// Resets the events. Requires that the list is idle. Without a marker, the list counts as idle
  /// once its timed commands are over.
  Result<Execution> prepare_execution(bool with_marker = true);
  void executed(const Execution& execution);

  /// Reads the times of what has finished. True once the list is idle; false if it is not in time.
  bool wait_until_idle(std::chrono::milliseconds patience = {});

  /// Gives up on the times of unfinished runs, and leaks what they use. True if there were any.
  bool abandon_unfinished(
      const char* reason = "its list was destroyed before it finished") noexcept;

  /// Keeps for ever what the device may use at any time from now on.
  static void leak(std::shared_ptr<void> object);
  /// The list has been reset.
  void forget_commands();

 private:
  Result<MetricMeasurement> append_query(std::span<ze_event_handle_t> waits);
  Result<void> reset_events_of(const TimedCommand& command) const;

  const ListSetup setup_;
  const DeviceClock& clock_;
  std::shared_ptr<Pool<TimestampEvents>> pool_;
  /// Is made on first use. Its events have the host's scope, whatever the setup says.
  std::shared_ptr<Pool<TimestampEvents>> host_scope_pool_;
  TimedCommands commands_;
  bool events_used_ = false;
  /// They take turns, since a marker's own list is still running when its event signals.
  std::array<std::shared_ptr<EndMarker>, 2> markers_;
  std::deque<std::shared_ptr<Submission>> running_;
  /// The last reading of the device's clock for an append.
  Submission::Moment sampled_;
  std::shared_ptr<MetricSession> metrics_;
  std::vector<std::shared_ptr<void>> stranded_;
};

}  // namespace oclze::ze
