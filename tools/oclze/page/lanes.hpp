#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "recording/timeline.hpp"

/// The data that web/chart.js draws.
namespace oclze::page {

// The page's script gets a colour and a description from a slice's key, which must be below 2^53.
using recording::Lane;
using recording::Slice;

struct LaneGroup {
  std::string name;
  std::vector<Lane> lanes;
};

/// Writes the groups as JSON. A lane is one array, with each slice's gap from the one before, its
/// length and its key.
void write_lanes(std::ostream& out, const std::vector<LaneGroup>& groups);

}  // namespace oclze::page
