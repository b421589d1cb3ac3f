#pragma once

#include <memory>
#include <mutex>

#include "base/fork_safe_mutex.hpp"
#include "ocl/device.hpp"
#include "ocl/event_clock.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl {

/// A command's event, and the host's clock on both sides of the call that enqueued it.
struct Enqueued {
  Owned<cl_event> event;
  Bracket call;
};

Result<Enqueued> enqueue_marker(const Dispatch& cl, cl_command_queue queue);

/// A root device's EventClock, for all of the library's threads.
class DeviceClock {
 public:
  DeviceClock(cl_device_id device, const DeviceTraits& traits)
      : clock_(device, traits.platform), is_intel_gpu_(traits.identity.intel_gpu()) {}

  bool is_intel_gpu() const { return is_intel_gpu_; }

  void observe(const Dispatch& cl, std::uint64_t queued_ns, Bracket call);

  /// Gives a marker on the queue, whose times relate the two clocks for a command that the host
  /// enqueued. Gives null if the last observation is recent enough, or the driver refuses a marker.
  std::shared_ptr<const Enqueued> marker_for(const Dispatch& cl, cl_command_queue queue);

  /// `known_at_ns` is a host time by which the command had been enqueued.
  Timestamps to_host(const Timestamps& device, std::uint64_t known_at_ns);

 private:
  ForkSafeMutex mutex_;
  EventClock clock_;
  const bool is_intel_gpu_;
  /// The pointer is weak, so that the marker does not keep its queue alive once nobody needs it.
  std::weak_ptr<const Enqueued> marker_;
  cl_command_queue markers_queue_ = nullptr;
};

}  // namespace oclze::ocl
