#pragma once

#include <cstdint>
#include <optional>

#include <oclze/device_info.hpp>

namespace oclze {

/// The ticks from one reading of a wrapping counter to a later one, less than a wrap later.
std::uint64_t ticks_between(std::uint64_t from, std::uint64_t to, std::uint32_t valid_bits);

/// To the nearest nanosecond, for any count. Requires a frequency above zero.
std::uint64_t ticks_to_ns(std::uint64_t ticks, std::uint64_t frequency_hz);

/// A device's counter and the host's clock at one moment.
struct TickSample {
  std::uint64_t host_ns = 0;
  std::uint64_t ticks = 0;
};

/// The host time of a kernel timestamp that was taken between `sample` and `now_ns`. One that looks
/// to be nearly a wrap later, though no such time has passed, is a little early: it is clamped.
std::uint64_t host_time_after(const TickSample& sample, std::uint64_t kernel_ticks,
                              std::uint64_t now_ns, const TimerInfo& timer);

/// Gives the same without a reading of the host's clock, if the timestamp is too soon to be in
/// doubt.
std::optional<std::uint64_t> host_time_soon_after(const TickSample& sample,
                                                  std::uint64_t kernel_ticks,
                                                  const TimerInfo& timer);

/// The host time of a kernel timestamp that was taken less than a wrap before `sample`.
std::uint64_t host_time_before(const TickSample& sample, std::uint64_t kernel_ticks,
                               const TimerInfo& timer);

}  // namespace oclze
