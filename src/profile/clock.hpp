#pragma once

#include <cstdint>
#include <optional>

#include <oclze/profile_record.hpp>

namespace oclze {

/// A clock of its own that moves every few milliseconds, and is cheaper than `host_time_ns`.
std::uint64_t host_tick_ns() noexcept;

/// Two readings of the host's clock, with something in between.
struct Bracket {
  std::uint64_t before_ns = 0;
  std::uint64_t after_ns = 0;
};

/// The offset from a device's clock to the host's, both in nanoseconds.
///
/// Each observation confines the offset to an interval, and the estimate moves only as far as it
/// must to stay inside the latest one. It thus settles on the tightest bracket, and follows drift.
class ClockOffset {
 public:
  /// The device's clock read `device_ns` at some moment within `host`.
  void observe(std::uint64_t device_ns, const Bracket& host) {
    // Drivers stamp a command early in the call, so the bracket's start is the better first guess.
    const Wide lowest = Wide{host.before_ns} - device_ns;
    if (!host_minus_device_ || *host_minus_device_ < lowest) host_minus_device_ = lowest;
    observe_before(device_ns, host.after_ns);
  }

  /// The device's clock read `device_ns` no later than `host_ns`.
  void observe_before(std::uint64_t device_ns, std::uint64_t host_ns) {
    if (!is_before(device_ns, host_ns)) host_minus_device_ = Wide{host_ns} - device_ns;
  }

  /// Whether the estimate already says so.
  bool is_before(std::uint64_t device_ns, std::uint64_t host_ns) const {
    return host_minus_device_ && device_ns + *host_minus_device_ <= host_ns;
  }

  /// Moves a command's times to the host's clock. Its duration stays exact, and a queued or submit
  /// time that is missing or out of order is clamped. Requires `start_ns <= end_ns`.
  Timestamps to_host(const Timestamps& device) const {
    const Wide offset = host_minus_device_.value_or(0);
    const bool usual = device.queued_ns != 0 && device.queued_ns <= device.submit_ns &&
                       device.submit_ns <= device.start_ns && device.queued_ns + offset >= 0 &&
                       device.end_ns + offset <= UINT64_MAX;
    if (!usual) return clamped_to_host(device);
    const auto shift = static_cast<std::uint64_t>(offset);
    return {device.queued_ns + shift, device.submit_ns + shift, device.start_ns + shift,
            device.end_ns + shift};
  }

 private:
  __extension__ using Wide = __int128;
  Timestamps clamped_to_host(const Timestamps& device) const;

  std::optional<Wide> host_minus_device_;
};

}  // namespace oclze
