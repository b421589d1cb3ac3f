#pragma once

#include <cstdint>
#include <optional>

#include <oclze/profile_record.hpp>

namespace oclze {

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
  void observe(std::uint64_t device_ns, Bracket host);

  /// The device's clock read `device_ns` no later than `host_ns`.
  void observe_before(std::uint64_t device_ns, std::uint64_t host_ns);

  /// Moves a command's times to the host's clock. Its duration stays exact, and a queued or submit
  /// time that is missing or out of order is clamped. Requires `start_ns <= end_ns`.
  Timestamps to_host(const Timestamps& device) const;

 private:
  __extension__ using Wide = __int128;
  std::optional<Wide> host_minus_device_;
};

}  // namespace oclze
