#pragma once

#include <array>
#include <map>

#include "recording/summary.hpp"

namespace oclze::diff {

/// A variant's launches of one amount of work.
struct Launches {
  std::uint64_t calls = 0;
  /// Sums the work-items of all calls.
  double items = 0;
  Distribution warm;

  void add(const Launches& more);
};

/// Maps a global size to its launches.
using VariantTimes = std::map<std::array<std::size_t, 3>, Launches>;

inline constexpr recording::Grouping for_times{.by_work = true};

/// The summary must have the grouping `for_times`. Variants with no time are left out.
std::map<const recording::Variant*, VariantTimes> times_of(const recording::Summary& summary);

struct TimeChange {
  enum class Verdict { too_few, within_noise, faster, slower };

  /// The mean time of a launch, before and after, for the new run's mix of work.
  double old_ns = 0;
  double new_ns = 0;
  double old_median_ns = 0;
  double new_median_ns = 0;
  Verdict verdict{};

  double percent() const { return old_ns > 0 ? 100 * (new_ns / old_ns - 1) : 0; }
};

std::string_view to_string(TimeChange::Verdict verdict);

/// Neither side may be empty.
TimeChange compare_times(const VariantTimes& before, const VariantTimes& after);

}  // namespace oclze::diff
