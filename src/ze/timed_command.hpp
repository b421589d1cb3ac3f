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
  std::uint64_t appended_ns = 0;
  /// Null if none could be had; the record then says why.
  EventLease event;
  std::optional<MetricProbe> metrics;
  /// If not null, the time runs from the end of that earlier command.
  std::shared_ptr<const TimedCommand> since;
};

using TimedCommands = std::vector<std::shared_ptr<const TimedCommand>>;

/// Every event that the commands signal.
inline std::vector<ze_event_handle_t> events_of(const TimedCommands& commands) {
  std::vector<ze_event_handle_t> events;
  for (const auto& command : commands) {
    if (command->event) events.push_back(command->event.get());
    if (command->metrics) events.push_back(command->metrics->ready.get());
  }
  return events;
}

}  // namespace oclze::ze
