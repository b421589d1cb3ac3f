#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <oclze/profile_record.hpp>

#include "ze/metric_queries.hpp"
#include "ze/pools.hpp"

namespace oclze::ze {

/// A command in a list, and what measures it. On a regular list it is run many times.
struct TimedCommand {
  /// What each run's record starts as. Empty for the barrier that opens a span.
  std::optional<ProfileRecord> record;
  bool is_kernel = false;
  std::uint64_t appended_ns = 0;
  /// Null if none could be had; the record then says why.
  EventLease event;
  /// On a regular list, how many packets of timestamps the driver gave the event at the append.
  std::uint32_t packets = 0;
  /// The caller gave an event of its own, whose place `event` has taken.
  bool replaces_an_event = false;
  std::optional<MetricMeasurement> metrics;
  /// If not null, the time runs from the end of that earlier command.
  std::shared_ptr<const TimedCommand> since;
};

using TimedCommands = std::vector<std::shared_ptr<const TimedCommand>>;

}  // namespace oclze::ze
