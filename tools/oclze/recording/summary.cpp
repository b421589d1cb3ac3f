#include "recording/summary.hpp"

#include <algorithm>

namespace oclze::recording {

using trace::Activity;

std::vector<const Row*> Summary::rows_of(Activity activity) const {
  std::vector<const Row*> chosen;
  for (const Row& row : rows) {
    if (row.activity == activity) chosen.push_back(&row);
  }
  return chosen;
}

std::optional<bool> Summary::crashed() const {
  using Kind = trace::Ending::Kind;
  if (!abrupt_ends.empty() && abrupt_ends.front().process.ending.kind == Kind::crashed) return true;
  const bool all_known = std::ranges::none_of(processes, [](const trace::Process& process) {
    return process.ending.kind == Kind::unknown || process.ending.kind == Kind::vanished;
  });
  return all_known ? std::optional(false) : std::nullopt;
}

bool Summary::has_estimates() const {
  return std::ranges::any_of(rows, [](const Row& row) { return row.stats.estimate.has_value(); });
}

StageTotals Summary::stage_totals() const {
  StageTotals totals;
  for (const Row& row : rows) {
    if (!runs_on_queue(row.activity) || row.tile) continue;
    totals.queued_ns += row.queued_ns;
    totals.submitted_ns += row.submitted_ns;
    totals.executed_ns += row.total_ns();
  }
  return totals;
}

std::map<const Variant*, const Row*> Summary::rows_by_variant() const {
  std::map<const Variant*, const Row*> found;
  for (const Row* row : rows_of(Activity::kernel)) found.emplace(row->variant.get(), row);
  return found;
}

std::map<std::uint64_t, std::uint64_t> Summary::kernel_ns_by_rank() const {
  std::map<std::uint64_t, std::uint64_t> totals;
  for (const std::uint64_t rank : ranks) totals[rank] = 0;
  for (const Row* row : rows_of(Activity::kernel)) {
    for (const auto& [rank, ns] : row->total_ns_by_rank) totals[rank] += row->tile ? 0 : ns;
  }
  return totals;
}

double Summary::warm_kernel_ns() const {
  double sum = 0;
  for (const Row* row : rows_of(Activity::kernel)) {
    if (!row->tile) sum += static_cast<double>(row->warm_total_ns().value_or(0));
  }
  return sum;
}

std::optional<RankSpread> Summary::rank_spread(const Row& row) const {
  if (ranks.size() < 2 || row.total_ns_by_rank.empty()) return std::nullopt;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> totals;
  std::uint64_t sum = 0;
  for (const std::uint64_t rank : ranks) {
    const auto found = row.total_ns_by_rank.find(rank);
    sum += totals.emplace_back(found != row.total_ns_by_rank.end() ? found->second : 0, rank).first;
  }
  const auto [least, most] = std::ranges::minmax(totals);
  return RankSpread{least.first, sum / totals.size(), most.first, most.second};
}

}  // namespace oclze::recording
