#include "ze/device_clock.hpp"

#include <map>
#include <mutex>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "device/simulated.hpp"
#include "profile/distribution.hpp"
#include "ze/device.hpp"
#include "ze/discovery.hpp"
#include "ze/info.hpp"

namespace oclze::ze {
namespace {

struct Clocks {
  ForkSafeMutex mutex;
  std::map<ze_device_handle_t, DeviceClock> by_device;
};

}  // namespace

DeviceClock::DeviceClock(const Dispatch& ze, ze_device_handle_t device, const DeviceInfo& info,
                         std::size_t tiles)
    : ze_(ze),
      device_(device),
      name_(info.name),
      simulated_(info.simulated),
      flushes_for_host_(info.architecture != Architecture::xe_hpc &&
                        info.architecture != Architecture::xe2_hpg),
      timer_(info.timer),
      tiles_(tiles) {}

Result<const DeviceClock*> DeviceClock::of(const Dispatch& ze, ze_device_handle_t device) {
  auto& clocks = immortal<Clocks>();
  const std::lock_guard lock(clocks.mutex);
  if (const auto found = clocks.by_device.find(device); found != clocks.by_device.end()) {
    return &found->second;
  }
  const auto info = OCLZE_TRY(device_info(ze, device));
  const auto tiles = OCLZE_TRY(sub_devices(ze, device));
  return &clocks.by_device.emplace(device, DeviceClock(ze, device, info, tiles.size()))
              .first->second;
}

Result<TickSample> DeviceClock::sample() const {
  if (simulated_) return make_error(ErrorKind::unsupported, "{}", simulated_reason);
  if (!timer_) return make_error(ErrorKind::unsupported, "the driver does not describe its timer");
  TickSample sample;
  const std::uint64_t before_ns = host_time_ns();
  OCLZE_TRY(
      OCLZE_ZE_CALL(ze_, zeDeviceGetGlobalTimestamps, device_, &sample.host_ns, &sample.ticks));
  const std::uint64_t after_ns = host_time_ns();
  // Intel's host time is on our clock, but the specification names none.
  if (sample.host_ns < before_ns || sample.host_ns > after_ns) {
    sample.host_ns = before_ns + (after_ns - before_ns) / 2;
  }
  return sample;
}

Result<bool> DeviceClock::has_signalled(ze_event_handle_t event) const {
  if (simulated_) return true;
  const ze_result_t status = ze_.zeEventQueryStatus(event);
  // A driver that is short of memory has said nothing about the event, which may still be in use.
  if (status == ZE_RESULT_NOT_READY || status == ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY ||
      status == ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY) {
    return false;
  }
  OCLZE_TRY(check("zeEventQueryStatus", status));
  return true;
}

Result<ze_kernel_timestamp_result_t> DeviceClock::ticks_of(ze_event_handle_t event) const {
  return OCLZE_ZE_INFO(ze_kernel_timestamp_result_t(), ze_, zeEventQueryKernelTimestamp, event);
}

std::uint32_t DeviceClock::packets_of(ze_event_handle_t event) const {
  std::uint32_t count = 0;
  return ze_.zeEventQueryTimestampsExp(event, device_, &count, nullptr) == ZE_RESULT_SUCCESS ? count
                                                                                             : 0;
}

std::uint64_t DeviceClock::duration_ns(const ze_kernel_timestamp_data_t& ticks) const {
  return ticks_to_ns(ticks_between(ticks.kernelStart, ticks.kernelEnd, timer_->kernel_valid_bits),
                     timer_->frequency_hz);
}

TileTime DeviceClock::place_after(const TickSample& submitted,
                                  const ze_kernel_timestamp_data_t& ticks) const {
  const auto soon_ns = host_time_soon_after(submitted, ticks.kernelStart, *timer_);
  const std::uint64_t start_ns =
      soon_ns ? *soon_ns : host_time_after(submitted, ticks.kernelStart, host_time_ns(), *timer_);
  return {start_ns, saturating_add(start_ns, duration_ns(ticks))};
}

TileTime DeviceClock::place_before(const TickSample& finished,
                                   const ze_kernel_timestamp_data_t& ticks) const {
  const std::uint64_t start_ns = host_time_before(finished, ticks.kernelStart, *timer_);
  return {start_ns, saturating_add(start_ns, duration_ns(ticks))};
}

std::vector<TileTime> DeviceClock::tile_times(ze_event_handle_t event,
                                              const TickSample& submitted) const {
  // These are the event's packets. There may be none, or extra ones for cache flushes.
  const auto packets =
      OCLZE_ZE_LIST(ze_kernel_timestamp_result_t(), ze_, zeEventQueryTimestampsExp, event, device_);
  std::vector<TileTime> times;
  if (!packets || packets->size() != tiles_) return times;
  for (const auto& packet : *packets) times.push_back(place_after(submitted, packet.global));
  return times;
}

}  // namespace oclze::ze
