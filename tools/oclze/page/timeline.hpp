#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "page/lanes.hpp"
#include "report/summary.hpp"

namespace oclze::page {

/// About 60 MB of page.
inline constexpr std::size_t most_slices = 5'000'000;

/// How many commands took each time. Bin n starts at 2^(n / 64) ns.
using Histogram = std::map<int, std::uint64_t>;
inline constexpr int bins_an_octave = 64;

struct Timeline {
  /// A group for each queue, and for each thread that built or was timed on the host. A slice's key
  /// is its row's position in the summary.
  std::vector<LaneGroup> groups;
  std::uint64_t left_out = 0;
  /// One for each row. They have every timed command, also those that are left out.
  std::vector<Histogram> histograms;
};

Timeline read_timeline(const report::Summary& summary, report::Grouping grouping);

}  // namespace oclze::page
