#include "ocl/device_clock.hpp"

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
  const std::lock_guard lock(mutex_);
  clock_.observe(cl, queued_ns, call);
}

std::shared_ptr<const Enqueued> DeviceClock::marker_for(const Dispatch& cl,
                                                        cl_command_queue queue) {
  std::unique_lock lock(mutex_);
  const auto observed_at_ns = clock_.observed_at_ns();
  if (observed_at_ns && host_time_ns() - *observed_at_ns < observation_lifetime_ns) return nullptr;
  // Another queue's marker may be stuck behind work that this command does not depend on.
  if (auto shared = markers_queue_ == queue ? marker_.lock() : nullptr) return shared;
  lock.unlock();

  auto marker = enqueue_marker(cl, queue);
  if (!marker) return nullptr;
  auto shared = std::make_shared<const Enqueued>(*std::move(marker));
  lock.lock();
  marker_ = shared;
  markers_queue_ = queue;
  return shared;
}

Timestamps DeviceClock::to_host(const Timestamps& device, std::uint64_t known_at_ns) {
  const std::lock_guard lock(mutex_);
  clock_.observe_before(device.queued_ns, known_at_ns);
  return clock_.to_host(device);
}

}  // namespace oclze::ocl
