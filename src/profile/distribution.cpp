#include "profile/distribution.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace oclze {
namespace {

constexpr std::size_t most_exact_values = 512;
constexpr std::size_t bucket_bits = 7;

/// A bucket is a value's leading eight bits, and how far they were shifted down.
std::size_t bucket_of(std::uint64_t value) {
  const auto width = static_cast<std::size_t>(std::bit_width(value));
  const std::size_t shift = std::max(width, bucket_bits + 1) - (bucket_bits + 1);
  return (shift << bucket_bits) + (value >> shift);
}

std::uint64_t middle_of(std::size_t bucket) {
  const std::size_t shift = std::max<std::size_t>(bucket >> bucket_bits, 1) - 1;
  const std::uint64_t leading_bits = bucket - (shift << bucket_bits);
  return (leading_bits << shift) + (std::uint64_t{1} << shift) / 2;
}

}  // namespace

std::uint64_t saturating_add(std::uint64_t a, std::uint64_t b) {
  return a + std::min(b, std::numeric_limits<std::uint64_t>::max() - a);
}

void Distribution::add(std::uint64_t ns) {
  if (count_ < most_exact_values) {
    values_.push_back(ns);
  } else {
    if (!values_.empty()) move_to_buckets();
    add_to_bucket(ns);
  }
  min_ = count_ == 0 ? ns : std::min(min_, ns);
  max_ = std::max(max_, ns);
  total_ = saturating_add(total_, ns);
  ++count_;
}

void Distribution::add(const Distribution& other) {
  for (const std::uint64_t value : other.values_) add(value);
  if (other.buckets_.empty()) return;
  move_to_buckets();
  for (const Bin& bin : other.bins()) add_to_bucket(bin.ns, bin.count);
  min_ = count_ == 0 ? other.min_ : std::min(min_, other.min_);
  max_ = std::max(max_, other.max_);
  total_ = saturating_add(total_, other.total_);
  count_ += other.count_;
}

void Distribution::move_to_buckets() {
  for (const std::uint64_t value : std::exchange(values_, {})) add_to_bucket(value);
}

inline void Distribution::add_to_bucket(std::uint64_t ns, std::uint64_t count) {
  const std::size_t bucket = bucket_of(ns);
  if (bucket - first_bucket_ >= buckets_.size()) make_room_for(bucket);
  buckets_[bucket - first_bucket_] += count;
}

void Distribution::make_room_for(std::size_t bucket) {
  if (buckets_.empty()) first_bucket_ = bucket;
  if (bucket < first_bucket_) {
    buckets_.insert(buckets_.begin(), first_bucket_ - bucket, 0);
    first_bucket_ = bucket;
  }
  const std::size_t index = bucket - first_bucket_;
  if (index >= buckets_.size()) buckets_.resize(index + 1);
}

std::uint64_t Distribution::at_rank(std::uint64_t rank) const {
  if (buckets_.empty()) {
    std::vector<std::uint64_t> values = values_;
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(rank - 1);
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
  }
  std::size_t index = 0;
  for (; index + 1 < buckets_.size() && rank > buckets_[index]; ++index) rank -= buckets_[index];
  return std::clamp(middle_of(first_bucket_ + index), min_, max_);
}

std::vector<Bin> Distribution::bins() const {
  std::vector<Bin> bins;
  bins.reserve(values_.size());
  for (const std::uint64_t value : values_) bins.push_back({value, 1});
  std::ranges::sort(bins, {}, &Bin::ns);
  for (std::size_t i = 0; i < buckets_.size(); ++i) {
    if (buckets_[i] > 0)
      bins.push_back({std::clamp(middle_of(first_bucket_ + i), min_, max_), buckets_[i]});
  }
  return bins;
}

std::optional<Durations> Distribution::summary() const {
  if (count_ == 0) return std::nullopt;
  return Durations{.count = count_,
                   .total_ns = total_,
                   .min_ns = min_,
                   .mean_ns = total_ / count_,
                   .median_ns = at_rank(count_ - count_ / 2),
                   .p99_ns = at_rank(count_ - count_ / 100),
                   .max_ns = max_};
}

}  // namespace oclze
