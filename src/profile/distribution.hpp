#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <oclze/kernel_stats.hpp>

namespace oclze {

/// Stops at the largest value instead of wrapping.
std::uint64_t saturating_add(std::uint64_t a, std::uint64_t b);

/// So many durations had this value, or one within 0.4% of it.
struct Bin {
  std::uint64_t ns = 0;
  std::uint64_t count = 0;
};

/// Summarises any number of durations in bounded memory: the values themselves while they are few,
/// then a histogram with 128 buckets an octave, of which only the span in use is stored.
class Distribution {
 public:
  void add(std::uint64_t ns);
  void add(const Distribution& other);
  std::optional<Durations> summary() const;
  /// Gives the durations in ascending order.
  std::vector<Bin> bins() const;

 private:
  void move_to_buckets();
  void add_to_bucket(std::uint64_t ns, std::uint64_t count = 1);
  void make_room_for(std::size_t bucket);
  /// The value at a rank, counted from 1.
  std::uint64_t at_rank(std::uint64_t rank) const;

  std::uint64_t count_ = 0;
  std::uint64_t total_ = 0;
  std::uint64_t min_ = 0;
  std::uint64_t max_ = 0;
  std::vector<std::uint64_t> values_;
  std::vector<std::uint64_t> buckets_;
  std::size_t first_bucket_ = 0;
};

}  // namespace oclze
