#include "profile/extrapolation.hpp"

#include <algorithm>
#include <cmath>

#include "profile/distribution.hpp"

namespace oclze {
namespace {

constexpr double fewest_drawn = 8;
constexpr double fewest_for_a_margin = 4;

// A GPU times a lone launch a little differently from one in a stream of timed ones. No sample can
// show that, so the margin allows for what has been measured on NVIDIA's.
constexpr double bias_a_launch_ns = 250;
constexpr double bias_share = 0.01;

/// The 97.5th percentile of Student's t, within 2% from three degrees of freedom.
double students_t(double freedom) { return 1.96 + (2.4 + 3.4 / freedom) / freedom; }

}  // namespace

std::uint64_t whole_ns(double ns) {
  return static_cast<std::uint64_t>(std::min(std::round(ns), 0x1p63));
}

void Extrapolation::Moments::add(double value) {
  const double step = value - mean;
  mean += step / ++count;
  squares += step * (value - mean);
}

void Extrapolation::add_duration(std::uint64_t ns, Draw draw) {
  if (draw.pick == Pick::certain) return;
  SizeClass& alike = class_of(draw);
  alike.drawn_and_early.add(static_cast<double>(ns));
  if (draw.pick == Pick::drawn) alike.drawn.add(static_cast<double>(ns));
}

std::optional<Estimate> Extrapolation::estimate(std::span<const Extrapolation* const> parts,
                                                const Durations& timed) {
  std::vector<SizeClass> classes;
  for (const Extrapolation* part : parts) {
    for (const auto& [size_class, alike] : part->classes_) classes.push_back(alike);
  }
  std::uint64_t passed_over = 0;
  double missing_ns = 0;
  double in_flight_ns = 0;
  double squared_margin = 0;
  bool has_margin = true;
  for (const SizeClass& alike : classes) {
    if (alike.passed_over == 0) continue;
    const Moments& basis = alike.drawn.count >= fewest_drawn ? alike.drawn : alike.drawn_and_early;
    const auto count = static_cast<double>(alike.passed_over);
    passed_over += alike.passed_over;
    missing_ns += count * (basis.count > 0 ? basis.mean : static_cast<double>(timed.median_ns));
    has_margin = has_margin && basis.count >= fewest_for_a_margin;
    if (!has_margin) continue;
    in_flight_ns += static_cast<double>(alike.in_flight) * basis.mean;
    // The error of the mean is in each launch; their own spread adds up more slowly.
    const double variance =
        basis.squares / (basis.count - 1) * (count * count / basis.count + count);
    squared_margin += std::pow(students_t(basis.count - 1), 2) * variance;
  }
  if (passed_over == 0) return std::nullopt;
  Estimate estimate{passed_over, saturating_add(timed.total_ns, whole_ns(missing_ns))};
  const double bias_ns =
      bias_a_launch_ns * static_cast<double>(passed_over) + bias_share * missing_ns;
  if (has_margin) estimate.margin_ns = whole_ns(std::sqrt(squared_margin) + bias_ns + in_flight_ns);
  return estimate;
}

std::optional<Durations> projected(const KernelStats& stats,
                                   const std::optional<Durations>& timed) {
  if (!stats.estimate || !timed) return timed;
  Durations all = *timed;
  all.count += stats.estimate->passed_over;
  all.total_ns += stats.estimate->total_ns - stats.time->total_ns;
  all.mean_ns = all.total_ns / all.count;
  return all;
}

}  // namespace oclze
