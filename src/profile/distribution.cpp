#include "profile/distribution.hpp"

#include <utility>

namespace oclze {

std::uint64_t Distribution::middle_of(std::size_t bucket) {
  const std::size_t shift = std::max<std::size_t>(bucket >> bucket_bits, 1) - 1;
  const std::uint64_t leading_bits = bucket - (shift << bucket_bits);
  return (leading_bits << shift) + (std::uint64_t{1} << shift) / 2;
}

[[gnu::noinline]] void Distribution::add_outside_buckets(std::uint64_t ns) {
  constexpr std::size_t most_exact_values = 512;
  if (count_ < most_exact_values) return values_.push_back(ns);
  move_to_buckets();
  add_to_bucket(ns);
}

void Distribution::add(const Distribution& other) {
  for (const std::uint64_t value : other.values_) add(value);
  if (other.buckets_.empty()) return;
  move_to_buckets();
  for (const Bin& bin : other.bins()) add_to_bucket(bin.ns, bin.count);
  min_ = std::min(min_, other.min_);
  max_ = std::max(max_, other.max_);
  total_ = saturating_add(total_, other.total_);
  count_ += other.count_;
}

void Distribution::move_to_buckets() {
  for (const std::uint64_t value : std::exchange(values_, {})) add_to_bucket(value);
}

void Distribution::add_to_bucket(std::uint64_t ns, std::uint64_t count) {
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
