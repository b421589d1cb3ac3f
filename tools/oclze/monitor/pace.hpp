#pragma once

#include <chrono>

namespace oclze::monitor {

using Clock = std::chrono::steady_clock;

/// Gives the time of the sample after the one that was due at `due`. The interval is steady, but a
/// delay is not made up for, since rates over a short time are inaccurate.
inline Clock::time_point next_due(Clock::time_point due, std::chrono::milliseconds interval) {
  const auto now = Clock::now();
  return due + interval / 2 > now ? due + interval : now + interval;
}

}  // namespace oclze::monitor
