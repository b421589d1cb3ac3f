#include "profile/tally.hpp"

#include <array>
#include <utility>

#include "base/hash.hpp"

namespace oclze {

std::uint64_t hash_of(const std::optional<LaunchShape>& shape) {
  if (!shape) return 0;
  const Range& global = shape->global;
  const Range local = shape->local.value_or(0);
  const std::array sizes{global[0], global[1], global[2], local[0], local[1], local[2]};
  return Hasher().add({sizes.data(), sizeof sizes}).value();
}

bool Tally::is_cold(const First& first) const {
  const auto alike = alike_.find(first.work);
  const auto later = alike != alike_.end() ? alike->second.summary() : std::nullopt;
  // Where later launches take as long now and then, the arguments decide the work.
  return later && first.ns / 10 > later->median_ns && first.ns / 2 > later->p99_ns;
}

Distribution Tally::later() const {
  Distribution later = others_;
  for (const auto& [work, alike] : alike_) later.add(alike);
  return later;
}

Distribution Tally::warm() const {
  Distribution warm = later();
  for (const First& first : firsts_) {
    if (!is_cold(first)) warm.add(first.ns);
  }
  return warm;
}

KernelStats Tally::summary(std::string name, std::span<const Tally* const> tallies) {
  KernelStats stats{.name = std::move(name)};
  Distribution warm;
  std::vector<std::uint64_t> cold;
  std::vector<const Extrapolation*> extrapolations;
  extrapolations.reserve(tallies.size());
  for (const Tally* tally : tallies) {
    stats.calls += tally->calls_;
    warm.add(tally->warm());
    for (const First& first : tally->firsts_) {
      if (tally->is_cold(first)) cold.push_back(first.ns);
    }
    extrapolations.push_back(&tally->extrapolation_);
  }
  stats.warm = warm.summary();
  Distribution all = std::move(warm);
  for (const std::uint64_t ns : cold) {
    all.add(ns);
    stats.cold_ns = saturating_add(stats.cold_ns.value_or(0), ns);
  }
  stats.time = all.summary();
  if (stats.time) stats.estimate = Extrapolation::estimate(extrapolations, *stats.time);
  return stats;
}

bool costs_more(const KernelStats& a, const KernelStats& b) {
  const auto cost = [](const KernelStats& stats) {
    return std::pair(projected(stats, stats.warm).value_or(Durations()).total_ns, stats.calls);
  };
  return cost(a) > cost(b);
}

}  // namespace oclze
