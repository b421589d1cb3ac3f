#include "profile/ticks.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "profile/distribution.hpp"

namespace oclze {
namespace {

constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();

/// The device's counter and its kernel timestamps agree only in the bits that both have.
std::uint32_t shared_bits(const TimerInfo& timer) {
  return std::min(timer.valid_bits, timer.kernel_valid_bits);
}

/// A sample may have fewer bits than the driver states: Linux's xe driver gives 36 of 64. This
/// gives the bits that it is sure to have.
std::uint32_t proven_bits(const TickSample& sample, const TimerInfo& timer) {
  const auto used = static_cast<std::uint32_t>(std::bit_width(sample.ticks));
  return std::min(shared_bits(timer), std::max(used, 32U));
}

}  // namespace

std::uint64_t ticks_between(std::uint64_t from, std::uint64_t to, std::uint32_t valid_bits) {
  return (to - from) & (valid_bits >= 64 ? largest : (std::uint64_t{1} << valid_bits) - 1);
}

std::uint64_t ticks_to_ns(std::uint64_t ticks, std::uint64_t frequency_hz) {
  // Most spans are short enough for a much quicker division.
  if (ticks >> 32 == 0) return (ticks * 1'000'000'000 + frequency_hz / 2) / frequency_hz;
  __extension__ using Wide = unsigned __int128;
  const Wide ns = (Wide{ticks} * 1'000'000'000 + frequency_hz / 2) / frequency_hz;
  return static_cast<std::uint64_t>(std::min<Wide>(ns, largest));
}

std::optional<std::uint64_t> host_time_soon_after(const TickSample& sample,
                                                  std::uint64_t kernel_ticks,
                                                  const TimerInfo& timer) {
  const std::uint32_t bits = shared_bits(timer);
  const std::uint64_t ticks = ticks_between(sample.ticks, kernel_ticks, bits);
  if (ticks >= (std::uint64_t{1} << std::min(bits, 32U)) / 2) return std::nullopt;
  return saturating_add(sample.host_ns, ticks_to_ns(ticks, timer.frequency_hz));
}

std::uint64_t host_time_after(const TickSample& sample, std::uint64_t kernel_ticks,
                              std::uint64_t now_ns, const TimerInfo& timer) {
  const auto late_ns = [&](std::uint32_t bits) {
    return ticks_to_ns(ticks_between(sample.ticks, kernel_ticks, bits), timer.frequency_hz);
  };
  // A wait is halved here, so that drift between the clocks cannot make a long one look impossible.
  const auto is_possible = [&](std::uint32_t bits) {
    return late_ns(bits) / 2 <= now_ns - std::min(sample.host_ns, now_ns);
  };
  const std::uint32_t bits =
      is_possible(shared_bits(timer)) ? shared_bits(timer) : proven_bits(sample, timer);
  const bool looks_early = ticks_between(kernel_ticks, sample.ticks, bits) <
                           ticks_between(sample.ticks, kernel_ticks, bits);
  return looks_early && !is_possible(bits) ? sample.host_ns
                                           : saturating_add(sample.host_ns, late_ns(bits));
}

std::uint64_t host_time_before(const TickSample& sample, std::uint64_t kernel_ticks,
                               const TimerInfo& timer) {
  const std::uint64_t ticks = ticks_between(kernel_ticks, sample.ticks, proven_bits(sample, timer));
  return sample.host_ns - std::min(ticks_to_ns(ticks, timer.frequency_hz), sample.host_ns);
}

}  // namespace oclze
