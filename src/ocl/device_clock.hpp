#pragma once

#include <memory>
#include <mutex>

#include "ocl/device.hpp"
#include "ocl/owned.hpp"
#include "profile/clock.hpp"

namespace oclze::ocl {

/// A command's event, and the host's clock on both sides of the call that enqueued it.
struct Enqueued {
  Owned<cl_event> event;
  Bracket call;
};

Result<Enqueued> enqueue_marker(const Dispatch& cl, cl_command_queue queue);

/// Ties a root device's event times to the host's clock. Thread-safe.
///
/// A command's QUEUED time falls inside the call that enqueued it, which works on every driver.
/// clGetDeviceAndHostTimer is only the fallback: PoCL and NVIDIA lack it, and Intel's older GPU
/// drivers answer it from another clock than the one they stamp events with.
class DeviceClock {
 public:
  DeviceClock(cl_device_id device, const Platform& platform)
      : device_(device), has_timer_(platform.version.at_least({2, 1})) {}

  /// Learns from a command's QUEUED time. Zero means that the driver gave none.
  void observe(const Dispatch& cl, std::uint64_t queued_ns, Bracket call);

  /// For a command that someone else enqueued: a marker on its queue to learn from once finished.
  /// Null if the last observation is recent enough, or no marker can be had.
  std::shared_ptr<const Enqueued> probe(const Dispatch& cl, cl_command_queue queue);

  /// `known_at_ns` is a host time by which the command had been enqueued.
  Timestamps to_host(const Timestamps& device, std::uint64_t known_at_ns);

 private:
  cl_device_id device_;
  bool has_timer_;

  std::mutex mutex_;
  ClockOffset offset_;
  std::optional<std::uint64_t> observed_at_ns_;
  /// Weak, so that the marker does not keep its queue alive once nobody needs it.
  std::weak_ptr<const Enqueued> probe_;
  cl_command_queue probed_queue_ = nullptr;
};

}  // namespace oclze::ocl
