#include "diff/durations.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace oclze::diff {
namespace {

double real(std::uint64_t number) { return static_cast<double>(number); }

double log_of_choices(double among, double chosen) {
  return std::lgamma(among + 1) - std::lgamma(chosen + 1) - std::lgamma(among - chosen + 1);
}

/// Some of one run's launches.
struct Part {
  double some;
  double all;
};

/// Fisher's exact test: the chance that at least so many of the slow launches of two equal runs
/// fall in the first.
double chance_of_excess(Part first, Part second) {
  if (first.some * second.all <= second.some * first.all) return 1;
  const double slow = first.some + second.some;
  const auto more_possible =
      static_cast<std::uint64_t>(std::min(second.some, first.all - first.some));
  double chance = 0;
  for (std::uint64_t more = 0; more <= more_possible; ++more) {
    const double own = first.some + real(more);
    const double term =
        std::exp(log_of_choices(first.all, own) + log_of_choices(second.all, slow - own) -
                 log_of_choices(first.all + second.all, slow));
    chance += term;
    if (term <= chance * 1e-6) break;
  }
  return chance;
}

/// Says whether `slow` has more launches above some duration, by `margin_ns`, than chance explains.
bool has_slower_launches(const Bins& slow, const Bins& quick, double margin_ns) {
  Part slow_above{real(count_of(slow)), real(count_of(slow))};
  Part quick_above{real(count_of(quick)), real(count_of(quick))};
  auto next = slow.begin();
  const auto pass = [&](double limit_ns) {
    for (; next != slow.end() && real(next->ns) <= limit_ns; ++next)
      slow_above.some -= real(next->count);
  };
  for (const Bin& bin : quick) {
    quick_above.some -= real(bin.count);
    pass(real(bin.ns) + margin_ns);
    if (chance_of_excess(slow_above, quick_above) <= most_chance) return true;
  }
  // Fewer launches do, if they take twice as long as any of the other run.
  pass(2 * real(quick.back().ns) + margin_ns);
  return chance_of_excess(slow_above, quick_above) <= 5 * most_chance;
}

std::uint64_t at_rank(const Bins& bins, std::uint64_t rank) {
  for (const Bin& bin : bins) {
    if (rank <= bin.count) return bin.ns;
    rank -= bin.count;
  }
  return bins.back().ns;
}

double clipped_mean(const Bins& bins, double clipped_share) {
  const std::uint64_t count = count_of(bins);
  const std::uint64_t most_ns =
      at_rank(bins, count - static_cast<std::uint64_t>(real(count) * clipped_share + 1e-6));
  double sum = 0;
  for (const Bin& bin : bins) sum += real(std::min(bin.ns, most_ns)) * real(bin.count);
  return sum / real(count);
}

Comparison compare_alike(const Bins& before, const Bins& after) {
  const auto [fewer, more] = std::minmax({count_of(before), count_of(after)});
  // Up to five slow launches can be chance, such as a pre-emption.
  const double clipped_share = std::min(real(fewest_to_compare) / real(more), 0.4);
  Comparison found{.old_ns = clipped_mean(before, clipped_share),
                   .new_ns = clipped_mean(after, clipped_share),
                   .has_few = fewer < fewest_to_compare};
  if (found.has_few) {
    // Each launch less asks for a gap that is ten times as wide.
    const double least_gap = 1000 * std::pow(10, real(fewest_to_compare - fewer));
    found.is_real = std::max(real(after.front().ns) - real(before.back().ns),
                             real(before.front().ns) - real(after.back().ns)) > least_gap;
    found.is_judged = found.is_real || found.old_ns * 0.05 > least_gap;
  } else {
    // The latency's tail differs more than its mean, so a few slow launches must be much slower.
    const bool mean_moved = std::abs(found.new_ns - found.old_ns) > least_change_ns;
    const double margin_ns = mean_moved ? least_change_ns : 4 * least_change_ns;
    found.is_real = found.new_ns > found.old_ns ? has_slower_launches(after, before, margin_ns)
                                                : has_slower_launches(before, after, margin_ns);
    found.is_judged = true;
  }
  return found;
}

/// A place where the next duration is several times the last.
struct Gap {
  std::size_t bins_below;
  double share_above;
};

std::vector<Gap> gaps_in(const Bins& bins, std::uint64_t factor) {
  const double count = real(count_of(bins));
  std::vector<Gap> gaps;
  double above = count;
  for (std::size_t i = 1; i < bins.size(); ++i) {
    above -= real(bins[i - 1].count);
    if (bins[i].ns / factor > bins[i - 1].ns) gaps.push_back({i, above / count});
  }
  return gaps;
}

/// Finds the lowest gap that both runs have at the same rank, give or take a launch.
std::optional<std::pair<Gap, Gap>> common_gap(const Bins& before, const Bins& after) {
  const double one_launch = 1.01 / real(std::max(count_of(before), count_of(after)));
  for (const Gap& was : gaps_in(before, 3)) {
    for (const Gap& is : gaps_in(after, 2)) {
      if (std::abs(was.share_above - is.share_above) <= one_launch) return std::pair(was, is);
    }
  }
  return std::nullopt;
}

Bins take_below(Bins& bins, const Gap& gap) {
  const auto end = bins.begin() + static_cast<std::ptrdiff_t>(gap.bins_below);
  Bins below(bins.begin(), end);
  bins.erase(bins.begin(), end);
  return below;
}

}  // namespace

std::uint64_t count_of(const Bins& bins) {
  std::uint64_t count = 0;
  for (const Bin& bin : bins) count += bin.count;
  return count;
}

double median_of(const Bins& bins) { return real(at_rank(bins, (count_of(bins) + 1) / 2)); }

std::vector<Comparison> compare_durations(Bins before, Bins after) {
  const double launches = real(count_of(after));
  std::vector<Comparison> kinds;
  const auto add = [&](const Bins& was, const Bins& is) {
    kinds.emplace_back(compare_alike(was, is)).share = real(count_of(is)) / launches;
  };
  while (const auto gaps = common_gap(before, after))
    add(take_below(before, gaps->first), take_below(after, gaps->second));
  add(before, after);
  return kinds;
}

double chance_of_majority(std::size_t majority, std::size_t minority) {
  const double throws = real(majority + minority);
  double chance = 0;
  for (std::size_t others = 0; others <= minority; ++others)
    chance += std::exp(log_of_choices(throws, real(others)) - throws * std::numbers::ln2);
  return chance;
}

}  // namespace oclze::diff
