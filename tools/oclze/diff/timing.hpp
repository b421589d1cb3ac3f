#pragma once

#include <map>

#include "recording/model.hpp"

namespace oclze::diff {

/// With five launches a side, the chance of a false verdict is below 1%.
inline constexpr std::uint64_t fewest_timed = 5;

/// The launches of one kernel, or of one shape of it.
struct Launches {
  std::uint64_t calls = 0;
  std::uint64_t timed = 0;
  std::uint64_t median_ns = 0;
  Spread spread;
};

struct KernelTimes {
  Launches all;
  std::map<std::string, Launches> by_shape;
};

/// Maps a kernel's symbol to its times.
using Times = std::map<std::string, KernelTimes>;

std::vector<recording::Grouping> summaries_for_times();
/// The model must have `summaries_for_times()`.
Times times_of(const recording::Model& model);

struct TimeChange {
  enum class Verdict { too_few, within_noise, faster, slower };

  /// The time of a typical launch, before and after.
  double old_ns = 0;
  double new_ns = 0;
  Verdict verdict{};

  double percent() const { return old_ns > 0 ? 100 * (new_ns / old_ns - 1) : 0; }
};

std::string_view to_string(TimeChange::Verdict verdict);

/// A change is real if nine in ten launches of one run beat nine in ten of the other.
TimeChange compare_times(const KernelTimes& before, const KernelTimes& after);

}  // namespace oclze::diff
