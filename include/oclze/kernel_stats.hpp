#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace oclze {

/// A summary of one or more durations.
///
/// The median and the 99th percentile are nearest-rank. They are exact up to 512 durations, and
/// within 0.4% beyond. The mean is rounded down.
struct Durations {
  std::uint64_t count = 0;
  std::uint64_t total_ns = 0;
  std::uint64_t min_ns = 0;
  std::uint64_t mean_ns = 0;
  std::uint64_t median_ns = 0;
  std::uint64_t p99_ns = 0;
  std::uint64_t max_ns = 0;
};

// NOLINTBEGIN(readability-redundant-member-init): {} lets callers omit a member without a warning.
/// A total that includes launches which sampling passed over.
struct Estimate {
  std::uint64_t passed_over = 0;
  /// The timed launches, and the likely time of the others.
  std::uint64_t total_ns = 0;
  /// Half the width of a 95% confidence interval, plus an allowance for how a driver times a lone
  /// launch. Empty if too few launches have a time.
  std::optional<std::uint64_t> margin_ns{};
};

/// Everything recorded under one name.
struct KernelStats {
  std::string name;
  /// Launches that the driver accepted, finished or not, timed or not.
  std::uint64_t calls = 0;
  /// Every launch that has a time. Empty if none has.
  std::optional<Durations> time;
  /// The first launch, if it took over ten times the median of the later ones. Drivers compile or
  /// upload code during a first launch.
  std::optional<std::uint64_t> cold_ns;
  /// Like `time`, without the cold launch. Kernels are ranked by this, or by its estimate.
  std::optional<Durations> warm;
  /// Empty unless some launches were passed over and others timed.
  std::optional<Estimate> estimate{};
};
// NOLINTEND(readability-redundant-member-init)

}  // namespace oclze
