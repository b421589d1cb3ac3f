#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace oclze::recording {

struct Summary;

/// One of a recording's captures.
struct Captured {
  fs::path folder;
  /// The name as the driver has it.
  std::string symbol;
  std::uint64_t number = 0;
  bool can_replay = false;
  /// Says what the capture could not hold.
  std::vector<std::string> missing;
};

/// Lists the recording's captures in the summary, with a note for each request that got none.
void add_captures(const fs::path& recording, Summary& summary);

/// Gives up to three of the recording's kernels whose names are most like a glob.
std::vector<std::string> nearest_kernels(const Summary& summary, std::string_view glob);

}  // namespace oclze::recording
