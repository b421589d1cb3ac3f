#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include <oclze/kernel_stats.hpp>

namespace oclze {

/// Stops at the largest value instead of wrapping.
constexpr std::uint64_t saturating_add(std::uint64_t a, std::uint64_t b) {
  return a + b < a ? UINT64_MAX : a + b;
}

/// So many durations had this value, or one within 0.4% of it.
struct Bin {
  std::uint64_t ns = 0;
  std::uint64_t count = 0;
};

/// Summarises any number of durations in bounded memory: the values themselves while they are few,
/// then a histogram with 128 buckets an octave, of which only the span in use is stored.
class Distribution {
 public:
  void add(std::uint64_t ns) {
    const std::size_t index = bucket_of(ns) - first_bucket_;
    if (index < buckets_.size()) [[likely]] {
      ++buckets_[index];
    } else {
      add_outside_buckets(ns);
    }
    min_ = std::min(min_, ns);
    max_ = std::max(max_, ns);
    total_ = saturating_add(total_, ns);
    ++count_;
  }
  void add(const Distribution& other);
  std::optional<Durations> summary() const;
  /// Gives the durations in ascending order.
  std::vector<Bin> bins() const;

 private:
  static constexpr std::size_t bucket_bits = 7;

  /// A bucket is a value's leading eight bits, and how far they were shifted down.
  static std::size_t bucket_of(std::uint64_t value) {
    const auto width = static_cast<std::size_t>(std::bit_width(value | 1U << bucket_bits));
    const std::size_t shift = width - (bucket_bits + 1);
    return (shift << bucket_bits) + (value >> shift);
  }
  static std::uint64_t middle_of(std::size_t bucket);

  void add_outside_buckets(std::uint64_t ns);
  void move_to_buckets();
  void add_to_bucket(std::uint64_t ns, std::uint64_t count = 1);
  void make_room_for(std::size_t bucket);
  /// The value at a rank, counted from 1.
  std::uint64_t at_rank(std::uint64_t rank) const;

  std::uint64_t count_ = 0;
  std::uint64_t total_ = 0;
  std::uint64_t min_ = UINT64_MAX;
  std::uint64_t max_ = 0;
  std::vector<std::uint64_t> values_;
  std::vector<std::uint64_t> buckets_;
  std::size_t first_bucket_ = 0;
};

}  // namespace oclze
