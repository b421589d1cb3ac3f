#pragma once

#include <algorithm>
#include <bit>

#include <oclze/profile_record.hpp>

#include "trace/format.hpp"

/// Fits a command's four times into 20 bytes.
namespace oclze::trace::packed {

inline constexpr int time_bits = 56;
inline constexpr int duration_bits = 40;
inline constexpr int wait_bits = 32;

constexpr std::uint64_t low_bits(std::uint64_t value, int bits) {
  return value & ((1ULL << bits) - 1);
}

/// A span that fits below the top bit is exact. A longer one has that bit, a 6-bit shift, and its
/// own leading bits.
constexpr std::uint64_t encode_span(std::uint64_t ns, int bits) {
  if (ns >> (bits - 1) == 0) return ns;
  const int kept = bits - 7;
  const int shift = 64 - std::countl_zero(ns) - kept;
  return static_cast<std::uint64_t>(64 + shift) << kept | ns >> shift;
}

constexpr std::uint64_t decode_span(std::uint64_t code, int bits) {
  const int kept = bits - 7;
  return code >> (bits - 1) == 0 ? code : low_bits(code, kept) << low_bits(code >> kept, 6);
}

inline void store_queued(CommandRecord& record, std::uint64_t ns) {
  record.time = low_bits(ns, time_bits);
}

inline void store_times(CommandRecord& record, const Timestamps& times) {
  const std::uint64_t duration = encode_span(times.end_ns - times.start_ns, duration_bits);
  record.time = low_bits(times.start_ns, time_bits) | duration >> 32 << time_bits;
  record.duration_low = static_cast<std::uint32_t>(duration);
  record.queued_to_submit =
      static_cast<std::uint32_t>(encode_span(times.submit_ns - times.queued_ns, wait_bits));
  record.submit_to_start =
      static_cast<std::uint32_t>(encode_span(times.start_ns - times.submit_ns, wait_bits));
}

/// The process's start supplies the top bits of the time, which may lie from 13 days before it to
/// two years after.
inline Timestamps load_times(const CommandRecord& record, std::uint64_t process_start_ns) {
  const std::uint64_t earliest =
      process_start_ns - std::min<std::uint64_t>(process_start_ns, 1ULL << 50);
  const std::uint64_t start = earliest + low_bits(record.time - earliest, time_bits);
  if (record.state != State::timed) return {start};

  const std::uint64_t submit =
      start - std::min(start, decode_span(record.submit_to_start, wait_bits));
  const std::uint64_t queued =
      submit - std::min(submit, decode_span(record.queued_to_submit, wait_bits));
  const std::uint64_t duration =
      decode_span(record.time >> time_bits << 32 | record.duration_low, duration_bits);
  return {queued, submit, start, start + std::min(duration, UINT64_MAX - start)};
}

}  // namespace oclze::trace::packed
