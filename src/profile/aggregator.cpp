#include "profile/aggregator.hpp"

#include <algorithm>
#include <utility>

namespace oclze {
namespace {

constexpr std::uint64_t cold_factor = 10;

}  // namespace

Aggregator::Entry& Aggregator::entry(std::string_view name) {
  auto found = entries_.find(name);
  if (found == entries_.end()) found = entries_.emplace(name, Entry{}).first;
  return found->second;
}

bool Aggregator::add_call(std::string_view name) { return ++entry(name).calls == 1; }

void Aggregator::add_duration(std::string_view name, std::uint64_t ns, bool first) {
  Entry& kernel = entry(name);
  if (first) {
    kernel.first_ns = ns;
  } else {
    kernel.later.add(ns);
  }
  total_ns_ = saturating_add(total_ns_, ns);
}

KernelStats Aggregator::summarize(const std::string& name, const Entry& entry) {
  KernelStats stats{.name = name, .calls = entry.calls};
  const auto later = entry.later.summary();
  stats.time = stats.warm = later;
  if (!entry.first_ns) return stats;

  Distribution all = entry.later;
  all.add(*entry.first_ns);
  stats.time = stats.warm = all.summary();
  if (later && *entry.first_ns / cold_factor > later->median_ns) {
    stats.cold_ns = entry.first_ns;
    stats.warm = later;
  }
  return stats;
}

std::optional<KernelStats> Aggregator::query(std::string_view name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) return std::nullopt;
  return summarize(found->first, found->second);
}

std::vector<KernelStats> Aggregator::ranked() const {
  std::vector<KernelStats> all;
  all.reserve(entries_.size());
  for (const auto& [name, kernel] : entries_) all.push_back(summarize(name, kernel));
  std::ranges::stable_sort(all, std::greater(), [](const KernelStats& stats) {
    return std::pair(stats.warm ? stats.warm->total_ns : 0, stats.calls);
  });
  return all;
}

}  // namespace oclze
