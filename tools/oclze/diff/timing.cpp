#include "diff/timing.hpp"

#include <algorithm>
#include <cmath>

#include "diff/durations.hpp"
#include "profile/extrapolation.hpp"

namespace oclze::diff {
namespace {

/// Compares one variant, by each amount of work.
class Comparer {
 public:
  void add(const Launches& was, const Launches& is) {
    Bins before = was.warm.bins();
    const Bins after = is.warm.bins();
    const auto calls = static_cast<double>(is.calls);
    old_medians_ += calls * median_of(before);
    new_medians_ += calls * median_of(after);
    calls_ += calls;
    allow_for_work(was, is, before);
    for (Comparison& kind : compare_durations(std::move(before), after)) {
      kind.share *= calls;
      kinds_.push_back(kind);
    }
  }

  TimeChange finish() && {
    pool_rare_kinds();
    TimeChange change{.old_median_ns = old_medians_ / calls_,
                      .new_median_ns = new_medians_ / calls_};
    double real_change_ns = 0;
    double judged_ns = 0;
    for (const Comparison& kind : kinds_) {
      const double share = kind.share / calls_;
      change.old_ns += share * kind.old_ns;
      change.new_ns += share * kind.new_ns;
      if (kind.is_real) real_change_ns += share * (kind.new_ns - kind.old_ns);
      if (kind.is_judged) judged_ns += share * kind.old_ns;
    }
    using enum TimeChange::Verdict;
    change.verdict = real_change_ns > 0   ? slower
                     : real_change_ns < 0 ? faster
                     : judged_ns > 0      ? within_noise
                                          : too_few;
    if (real_change_ns != 0) change.new_ns = change.old_ns + real_change_ns;
    return change;
  }

 private:
  /// Where the work differs, any time between the same for a launch and the same for a work-item is
  /// no change. This scales the old durations by the part that the work explains.
  static void allow_for_work(const Launches& was, const Launches& is, Bins& before) {
    const auto mean_ns = [](const Launches& launches) {
      return static_cast<double>(std::max<std::uint64_t>(launches.warm.summary()->mean_ns, 1));
    };
    const auto mean_items = [](const Launches& launches) {
      return launches.items / static_cast<double>(launches.calls);
    };
    const double more_work = mean_items(is) / mean_items(was);
    const double explained =
        std::clamp(mean_ns(is) / mean_ns(was), std::min(1.0, more_work), std::max(1.0, more_work));
    for (Bin& bin : before) bin.ns = whole_ns(static_cast<double>(bin.ns) * explained);
  }

  /// Kinds of launch that are each too rare to judge can still agree in their direction.
  void pool_rare_kinds() {
    std::vector<Comparison*> rare;
    std::vector<double> ratios;
    std::size_t slower = 0;
    std::size_t faster = 0;
    for (Comparison& kind : kinds_) {
      if (!kind.has_few || kind.is_real || kind.old_ns == 0) continue;
      rare.push_back(&kind);
      ratios.push_back(kind.new_ns / kind.old_ns);
      slower += kind.new_ns - kind.old_ns > least_change_ns ? 1 : 0;
      faster += kind.old_ns - kind.new_ns > least_change_ns ? 1 : 0;
    }
    if (chance_of_majority(rare.size(), 0) > most_chance) return;
    const bool agree =
        chance_of_majority(std::max(slower, faster), std::min(slower, faster)) <= most_chance;
    std::ranges::sort(ratios);
    for (Comparison* kind : rare) {
      kind->is_judged = true;
      kind->is_real = agree;
      kind->new_ns = kind->old_ns * ratios[ratios.size() / 2];
    }
  }

  std::vector<Comparison> kinds_;
  double calls_ = 0;
  double old_medians_ = 0;
  double new_medians_ = 0;
};

/// Pools the launches whose amount of work `other` lacks.
Launches pooled(const VariantTimes& times, const VariantTimes& other) {
  Launches all;
  for (const auto& [work, launches] : times) {
    if (!other.contains(work)) all.add(launches);
  }
  return all;
}

}  // namespace

void Launches::add(const Launches& more) {
  calls += more.calls;
  items += more.items;
  warm.add(more.warm);
}

std::map<const recording::Variant*, VariantTimes> times_of(const recording::Summary& summary) {
  std::map<const recording::Variant*, VariantTimes> times;
  for (const recording::Row* row : summary.rows_of(trace::Activity::kernel)) {
    if (!row->stats.warm) continue;
    const Range global = row->shape ? row->shape->global : Range(1);
    auto items = static_cast<double>(row->stats.calls);
    for (std::size_t axis = 0; axis < 3; ++axis)
      items *= static_cast<double>(std::max<std::size_t>(global[axis], 1));
    times[row->variant.get()][{global[0], global[1], global[2]}].add(
        {row->stats.calls, items, row->warm});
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

TimeChange compare_times(const VariantTimes& before, const VariantTimes& after) {
  Comparer comparer;
  for (const auto& [work, launches] : after) {
    if (const auto found = before.find(work); found != before.end())
      comparer.add(found->second, launches);
  }
  const Launches gone = pooled(before, after);
  const Launches fresh = pooled(after, before);
  if (gone.calls > 0 && fresh.calls > 0) comparer.add(gone, fresh);
  return std::move(comparer).finish();
}

}  // namespace oclze::diff
