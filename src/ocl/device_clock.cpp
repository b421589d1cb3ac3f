#include "ocl/device_clock.hpp"

#include <algorithm>

namespace oclze::ocl {
namespace {

/// Clocks drift apart by some microseconds a second.
constexpr std::uint64_t observation_lifetime_ns = 1'000'000'000;

}  // namespace

Result<Enqueued> enqueue_marker(const Dispatch& cl, cl_command_queue queue) {
  cl_event event = nullptr;
  const std::uint64_t before_ns = host_time_ns();
  OCLZE_TRY(OCLZE_CL_CALL(cl, clEnqueueMarkerWithWaitList, queue, 0, nullptr, &event));
  return Enqueued{own(cl, event), {before_ns, host_time_ns()}};
}

void DeviceClock::observe(const Dispatch& cl, std::uint64_t queued_ns, Bracket call) {
  cl_ulong device_ns = queued_ns;
  if (device_ns == 0) {  // Intel's CPU runtime does not stamp markers.
    cl_ulong drivers_host_ns = 0;
    call.before_ns = host_time_ns();
    if (!has_timer_ ||
        cl.clGetDeviceAndHostTimer(device_, &device_ns, &drivers_host_ns) != CL_SUCCESS) {
      return;
    }
    call.after_ns = host_time_ns();
  }
  const std::lock_guard lock(mutex_);
  offset_.observe(device_ns, call);
  observed_at_ns_ = call.before_ns;
}

std::shared_ptr<const Enqueued> DeviceClock::probe(const Dispatch& cl, cl_command_queue queue) {
  std::unique_lock lock(mutex_);
  if (observed_at_ns_ && host_time_ns() - *observed_at_ns_ < observation_lifetime_ns)
    return nullptr;
  // Another queue's marker may be stuck behind work that this command does not depend on.
  if (auto shared = probed_queue_ == queue ? probe_.lock() : nullptr) return shared;
  lock.unlock();

  auto marker = enqueue_marker(cl, queue);
  if (!marker) return nullptr;
  auto shared = std::make_shared<const Enqueued>(*std::move(marker));
  lock.lock();
  probe_ = shared;
  probed_queue_ = queue;
  return shared;
}

Timestamps DeviceClock::to_host(const Timestamps& device, std::uint64_t known_at_ns) {
  const std::lock_guard lock(mutex_);
  if (device.queued_ns != 0) offset_.observe_before(device.queued_ns, known_at_ns);
  offset_.observe_before(device.end_ns, host_time_ns());
  return offset_.to_host(device);
}

}  // namespace oclze::ocl
