#include "profile/aggregator.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace oclze {

Aggregator::Entry& Aggregator::entry(std::string_view name) {
  auto found = entries_.find(name);
  if (found == entries_.end()) found = entries_.emplace(name, Entry()).first;
  return found->second;
}

Likeness Aggregator::add_call(const ProfileRecord& record, Draw draw) {
  constexpr std::size_t most_variants = 64;
  auto& [tally, variants] = entry(record.name);
  tally.add_call(draw);
  if (!draw.program) return {};
  Hasher hash;
  const std::uint64_t variant =
      hash.add(record.shape ? record.device : "").add_number(*draw.program).value();
  const Likeness likeness{hash.add_number(hash_of(record.shape) + record.bytes.value_or(0)).value(),
                          variants.size() < most_variants && variants.insert(variant).second};
  if (likeness.is_first) tally.expect_first(likeness.work);
  return likeness;
}

void Aggregator::pass_over(std::string_view name, Draw draw) {
  has_passed_over_ = true;
  entry(name).tally.add_call(draw);
}

void Aggregator::add_duration(std::string_view name, std::uint64_t ns, Likeness likeness,
                              Draw draw) {
  entry(name).tally.add_duration(ns, likeness, draw);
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
  return Tally::summary(found->first, {{&found->second.tally}});
}

std::vector<KernelStats> Aggregator::ranked() const {
  std::vector<KernelStats> all;
  all.reserve(entries_.size());
  for (const auto& [name, each] : entries_) all.push_back(Tally::summary(name, {{&each.tally}}));
  std::ranges::stable_sort(all, costs_more);
  return all;
}

}  // namespace oclze
