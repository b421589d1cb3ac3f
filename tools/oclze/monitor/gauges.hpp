#pragma once

#include <string>
#include <vector>

#include <oclze/snapshot.hpp>

namespace oclze::monitor {

struct Gauge {
  Reading<double> value;
  /// The value at which the gauge's bar is full.
  Reading<double> limit;
};

/// The five figures that sum a device up.
struct Gauges {
  /// The use of the busiest engine group, from 0 to 1.
  Gauge use;
  Gauge memory_bytes;
  Gauge watts;
  Gauge mhz;
  Gauge celsius;
  std::vector<std::string> throttle_reasons;
};

Gauges gauges_of(const Components& components);

/// A figure that the device does not give itself comes from all its tiles: the mean of use and
/// frequency, the sum of memory and power, and the highest temperature.
Gauges gauges_of(const Snapshot& snapshot);

/// Describes an absence for a person, as in "needs permission".
std::string in_words(Absence absence);

}  // namespace oclze::monitor
