#include "profile/clock.hpp"

#include <algorithm>
#include <ctime>
#include <limits>

namespace oclze {
namespace {

std::uint64_t read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000 +
         static_cast<std::uint64_t>(now.tv_nsec);
}

}  // namespace

std::uint64_t host_time_ns() noexcept { return read_clock(CLOCK_MONOTONIC_RAW); }

std::uint64_t host_tick_ns() noexcept { return read_clock(CLOCK_MONOTONIC_COARSE); }

Timestamps ClockOffset::clamped_to_host(const Timestamps& device) const {
  const std::uint64_t duration = device.end_ns - device.start_ns;
  const auto place = [&](std::uint64_t device_ns, std::uint64_t latest) {
    const Wide host_ns = device_ns + host_minus_device_.value_or(0);
    return static_cast<std::uint64_t>(std::clamp<Wide>(host_ns, 0, latest));
  };
  Timestamps host;
  host.start_ns = place(device.start_ns, std::numeric_limits<std::uint64_t>::max() - duration);
  host.end_ns = host.start_ns + duration;
  host.submit_ns = device.submit_ns == 0 ? host.start_ns : place(device.submit_ns, host.start_ns);
  host.queued_ns = device.queued_ns == 0 ? host.submit_ns : place(device.queued_ns, host.submit_ns);
  return host;
}

}  // namespace oclze
