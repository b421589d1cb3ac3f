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
  enum class Kind : std::uint8_t {
    kernel,
    transfer,
    other,
    /// The barrier that opens a span has no time of its own.
    start_of_span,
  };

  Kind kind = Kind::other;
  std::uint64_t appended_ns = 0;
  /// Why the command cannot be timed, or why its metrics cannot be measured, or null.
  std::unique_ptr<ProfileRecord> setbacks;
  /// If there is neither this event nor a borrowed one, the setbacks say why.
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

  ProfileRecord& add_setback() {
    if (!setbacks) setbacks = std::make_unique<ProfileRecord>();
    return *setbacks;
  }
  ze_event_handle_t stamped_event() const { return borrowed != nullptr ? borrowed : event.get(); }
};

using TimedCommands = std::vector<std::shared_ptr<const TimedCommand>>;

}  // namespace oclze::ze
