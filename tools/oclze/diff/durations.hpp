#pragma once

#include <vector>

#include "profile/distribution.hpp"
#include "recording/row.hpp"

/// The statistics that tell a change in durations from noise. docs/reference/diff.md gives the
/// rules.
namespace oclze::diff {

using recording::fewest_to_compare;
inline constexpr double most_chance = 0.004;
/// A smaller change is noise. An event's duration includes some of the host's latency, which
/// differs between runs by up to 3.5 µs on an NVIDIA H200.
inline constexpr double least_change_ns = 4000;

/// The durations of launches that did the same work, in ascending order.
using Bins = std::vector<Bin>;

std::uint64_t count_of(const Bins& bins);
double median_of(const Bins& bins);

/// How one kind of launch compares between two runs.
struct Comparison {
  /// Its part of the new run's launches.
  double share = 1;
  /// The means, in which the few slowest launches count as the next slowest does.
  double old_ns = 0;
  double new_ns = 0;
  bool has_few = false;
  /// True if a change of 5% would have been seen.
  bool is_judged = false;
  bool is_real = false;
};

/// Gives a comparison for each kind of launch, where both runs are the same mix of short and long
/// ones. Neither side may be empty.
std::vector<Comparison> compare_durations(Bins before, Bins after);

/// Gives the chance that a fair coin shows one side at least so often.
double chance_of_majority(std::size_t majority, std::size_t minority);

}  // namespace oclze::diff
