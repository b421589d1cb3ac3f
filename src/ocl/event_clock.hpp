#pragma once

#include <atomic>

#include "ocl/platform.hpp"
#include "profile/clock.hpp"

namespace oclze::ocl {

/// Chooses the enqueues of an in-order queue around which the host's clock is read. Reading it
/// would be the most expensive part of a launch, and a few readings in each scheduler tick are
/// enough for commands that are read in their order. Threads that race may read it once more.
class BracketBudget {
 public:
  /// `tick_ns` is host_tick_ns().
  bool take(std::uint64_t tick_ns) {
    constexpr std::uint64_t readings_a_tick = 16;
    const std::uint64_t next_ns = std::max(next_ns_.load(std::memory_order_relaxed), tick_ns);
    if (next_ns >= tick_ns + readings_a_tick) return false;
    next_ns_.store(next_ns + 1, std::memory_order_relaxed);
    return true;
  }

 private:
  /// The last tick, plus the number of readings in it.
  std::atomic<std::uint64_t> next_ns_ = 0;
};

/// Ties a device's event times to the host's clock. For one thread at a time.
///
/// A command's QUEUED time falls inside the call that enqueued it, which works on every driver.
/// clGetDeviceAndHostTimer is only the fallback: PoCL and NVIDIA lack it, and Intel's older GPU
/// drivers answer it from another clock than the one they stamp events with.
class EventClock {
 public:
  EventClock(cl_device_id device, const Platform& platform)
      : device_(device), has_timer_(platform.version.at_least({2, 1})) {}

  /// Learns from a command's QUEUED time. Zero means that the driver gave none.
  void observe(const Dispatch& cl, std::uint64_t queued_ns, const Bracket& call);

  /// A command had been enqueued by `known_at_ns`.
  void observe_before(std::uint64_t queued_ns, std::uint64_t known_at_ns) {
    if (queued_ns != 0) offset_.observe_before(queued_ns, known_at_ns);
  }

  /// For a command that has finished.
  Timestamps to_host(const Timestamps& device) {
    // Its end must not be in the future. One reading of the clock settles that for a whole batch.
    if (!offset_.is_before(device.end_ns, last_host_ns_)) {
      last_host_ns_ = host_time_ns();
      offset_.observe_before(device.end_ns, last_host_ns_);
    }
    return offset_.to_host(device);
  }

 private:
  cl_device_id device_;
  bool has_timer_;
  ClockOffset offset_;
  std::uint64_t last_host_ns_ = 0;
};

}  // namespace oclze::ocl
