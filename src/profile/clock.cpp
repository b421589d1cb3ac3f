#include "profile/clock.hpp"

#include <algorithm>
#include <ctime>
#include <limits>

namespace oclze {

std::uint64_t host_time_ns() noexcept {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000 +
         static_cast<std::uint64_t>(now.tv_nsec);
}

void ClockOffset::observe(std::uint64_t device_ns, Bracket host) {
  // Drivers stamp a command early in the call, so the bracket's start is the better first guess.
  const Wide lowest = Wide{host.before_ns} - device_ns;
  host_minus_device_ = std::max(host_minus_device_.value_or(lowest), lowest);
  observe_before(device_ns, host.after_ns);
}

void ClockOffset::observe_before(std::uint64_t device_ns, std::uint64_t host_ns) {
  const Wide highest = Wide{host_ns} - device_ns;
  host_minus_device_ = std::min(host_minus_device_.value_or(highest), highest);
}

Timestamps ClockOffset::to_host(const Timestamps& device) const {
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
