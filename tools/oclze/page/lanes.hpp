#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

/// What web/lanes.js draws.
namespace oclze::page {

struct Slice {
  std::uint64_t start;
  std::uint64_t end;
  /// The page's script gets a colour and a description from it. Below 2^53.
  std::uint64_t key;
};

/// In the order of time, and without overlaps.
using Lane = std::vector<Slice>;

struct LaneGroup {
  std::string name;
  std::vector<Lane> lanes;
};

/// As JSON. A lane is one array, with each slice's gap from the one before, its length and its key.
void write_lanes(std::ostream& out, const std::vector<LaneGroup>& groups);

}  // namespace oclze::page
