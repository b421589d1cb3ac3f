#pragma once

#include <chrono>

namespace oclze::monitor {

using Clock = std::chrono::steady_clock;

/// When the sample after one that was due at `due` is. It keeps a steady beat, but does not hurry
/// to make up for a delay, since rates over a short time are poor.
inline Clock::time_point next_due(Clock::time_point due, std::chrono::milliseconds interval) {
  const auto now = Clock::now();
  return due + interval / 2 > now ? due + interval : now + interval;
}

}  // namespace oclze::monitor
