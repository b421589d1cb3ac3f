#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <oclze/profile_record.hpp>

#include "ze/metric_queries.hpp"
#include "ze/pools.hpp"

namespace oclze::ze {

/// Timestamps in host memory, which the device may be yet to write. They are zeros until then.
using SharedTicks = std::shared_ptr<ze_kernel_timestamp_result_t>;

/// A command in a list, and what measures it. On a regular list it is run many times.
struct TimedCommand {
  /// What each run's record starts as. Empty for the barrier that opens a span.
  std::optional<ProfileRecord> record;
  bool is_kernel = false;
  std::uint64_t appended_ns = 0;
  /// If there is neither this event nor a borrowed one, the record says why.
  EventLease event;
  /// If not null, the command signals this event of the program's, which then has its timestamps.
  /// An `event` beside it is signalled afterwards, and is asked in its place.
  ze_event_handle_t borrowed = nullptr;
  /// If not null, the device copies a borrowed event's timestamps here, and then signals `event`.
  SharedTicks copied;
  /// The command as it was before that copy was added.
  std::shared_ptr<const TimedCommand> before_copy;
  /// Earlier commands, whose events the device reads before this command is over.
  std::vector<std::shared_ptr<const TimedCommand>> keeps;
  /// On a regular list, how many packets of timestamps the driver gave the event at the append.
  std::uint32_t packets = 0;
  /// The caller gave an event of its own, whose place `event` has taken.
  bool replaces_an_event = false;
  std::optional<MetricMeasurement> metrics;
  /// If not null, the time runs from the end of that earlier command.
  std::shared_ptr<const TimedCommand> since;
  /// Tells a kernel's module from those of its namesakes, for a linked profiler.
  std::optional<std::uint64_t> program = 0;

  ze_event_handle_t stamped_event() const { return borrowed != nullptr ? borrowed : event.get(); }
};

using TimedCommands = std::vector<std::shared_ptr<const TimedCommand>>;

}  // namespace oclze::ze
