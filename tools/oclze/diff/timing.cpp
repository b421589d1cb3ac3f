#include "diff/timing.hpp"

#include <algorithm>
#include <cmath>

namespace oclze::diff {
namespace {

/// A smaller change is noise: timers tick this coarsely, and a driver's overhead varies by as much.
constexpr double least_change_ns = 1000;

using Pairs = std::vector<std::pair<Launches, Launches>>;

/// Pairs the launches of each shape, so that a mix of sizes is not taken for noise, and a new mix
/// is not taken for a change. A kernel that is now mostly launched in other shapes is compared
/// whole.
Pairs comparable(const KernelTimes& before, const KernelTimes& after) {
  Pairs pairs;
  std::uint64_t calls = 0;
  for (const auto& [shape, old_launches] : before.by_shape) {
    const auto found = after.by_shape.find(shape);
    if (found == after.by_shape.end() ||
        std::min(old_launches.timed, found->second.timed) < fewest_timed)
      continue;
    pairs.emplace_back(old_launches, found->second);
    calls += found->second.calls;
  }
  return 2 * calls >= after.all.calls ? pairs : Pairs{{before.all, after.all}};
}

}  // namespace

std::vector<recording::Grouping> summaries_for_times() { return {{}, {.by_shape = true}}; }

Times times_of(const recording::Model& model) {
  Times times;
  for (const recording::Grouping grouping : summaries_for_times()) {
    for (const recording::Row* row : model.summary(grouping).rows_of(trace::Activity::kernel)) {
      const auto& warm = row->stats.warm;
      if (!warm) continue;
      KernelTimes& kernel = times[row->symbol];
      (grouping.by_shape ? kernel.by_shape[row->label()] : kernel.all) = {
          row->stats.calls, warm->count, warm->median_ns, row->spread};
    }
  }
  return times;
}

std::string_view to_string(TimeChange::Verdict verdict) {
  switch (verdict) {
    case TimeChange::Verdict::too_few: return "too few launches";
    case TimeChange::Verdict::within_noise: return "within noise";
    case TimeChange::Verdict::faster: return "faster";
    case TimeChange::Verdict::slower: break;
  }
  return "slower";
}

TimeChange compare_times(const KernelTimes& before, const KernelTimes& after) {
  const Pairs pairs = comparable(before, after);
  const auto mean = [&](auto figure) {
    double sum = 0;
    double calls = 0;
    for (const auto& [was, is] : pairs) {
      sum += static_cast<double>(is.calls) * static_cast<double>(figure(was, is));
      calls += static_cast<double>(is.calls);
    }
    return sum / calls;
  };
  const auto gap = [](const Launches& quick, const Launches& slow) {
    return static_cast<double>(slow.spread.p10_ns) - static_cast<double>(quick.spread.p90_ns);
  };

  using enum TimeChange::Verdict;
  TimeChange change{mean([](auto& was, auto&) { return was.median_ns; }),
                    mean([](auto&, auto& is) { return is.median_ns; }), within_noise};
  if (std::min(before.all.timed, after.all.timed) < fewest_timed) {
    change.verdict = too_few;
  } else if (std::abs(change.new_ns - change.old_ns) > least_change_ns) {
    if (mean(gap) > 0) change.verdict = slower;
    if (mean([&](auto& was, auto& is) { return gap(is, was); }) > 0) change.verdict = faster;
  }
  return change;
}

}  // namespace oclze::diff
