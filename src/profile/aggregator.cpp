#include "profile/aggregator.hpp"

#include <algorithm>
#include <utility>

namespace oclze {
namespace {

constexpr std::uint64_t cold_factor = 10;

bool is_cold(std::uint64_t first_ns, const std::optional<Durations>& later) {
  return later && first_ns / cold_factor > later->median_ns;
}

}  // namespace

void Tally::add_duration(std::uint64_t ns, bool first, Draw draw) {
  extrapolation_.add_duration(ns, draw);
  if (first) {
    firsts_.push_back(ns);
  } else {
    later_.add(ns);
  }
}

Distribution Tally::warm() const {
  const auto later = later_.summary();
  Distribution warm = later_;
  for (const std::uint64_t ns : firsts_) {
    if (!is_cold(ns, later)) warm.add(ns);
  }
  return warm;
}

KernelStats Tally::summary(const std::string& name) const {
  KernelStats stats{.name = name, .calls = calls_};
  const auto later = later_.summary();
  Distribution all = later_;
  for (const std::uint64_t ns : firsts_) {
    all.add(ns);
    if (is_cold(ns, later)) stats.cold_ns = saturating_add(stats.cold_ns.value_or(0), ns);
  }
  stats.time = all.summary();
  stats.warm = warm().summary();
  if (stats.time) stats.estimate = extrapolation_.estimate(*stats.time);
  return stats;
}

bool costs_more(const KernelStats& a, const KernelStats& b) {
  const auto cost = [](const KernelStats& stats) {
    return std::pair(projected(stats, stats.warm).value_or(Durations()).total_ns, stats.calls);
  };
  return cost(a) > cost(b);
}

Tally& Aggregator::entry(std::string_view name) {
  auto found = entries_.find(name);
  if (found == entries_.end()) found = entries_.emplace(name, Tally()).first;
  return found->second;
}

bool Aggregator::add_call(std::string_view name, Draw draw) {
  has_passed_over_ |= draw.pick == Pick::passed_over;
  return entry(name).add_call(draw) == 1;
}

void Aggregator::add_duration(std::string_view name, std::uint64_t ns, bool first, Draw draw) {
  entry(name).add_duration(ns, first, draw);
  timed_ns_ = saturating_add(timed_ns_, ns);
}

std::uint64_t Aggregator::total_ns() const {
  if (!has_passed_over_) return timed_ns_;
  std::uint64_t total = 0;
  for (const KernelStats& stats : ranked()) {
    total = saturating_add(total, projected(stats, stats.time).value_or(Durations()).total_ns);
  }
  return total;
}

std::optional<KernelStats> Aggregator::query(std::string_view name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) return std::nullopt;
  return found->second.summary(found->first);
}

std::vector<KernelStats> Aggregator::ranked() const {
  std::vector<KernelStats> all;
  all.reserve(entries_.size());
  for (const auto& [name, tally] : entries_) all.push_back(tally.summary(name));
  std::ranges::stable_sort(all, costs_more);
  return all;
}

}  // namespace oclze
