#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace oclze::replay {

/// One access or barrier that takes part in a fault.
struct FaultPlace {
  /// Is empty for the program's own source.
  std::string file;
  std::optional<std::uint64_t> line;
  std::string code;
  /// The global id, or empty for a fault of a whole group.
  std::vector<std::uint64_t> work_item;
};

/// Faults of one kind at the same lines, with the first one's work-items.
struct Fault {
  /// Is "out_of_bounds", "race", "divergence" or "other".
  std::string kind;
  /// As in "Invalid write of size 4 at global memory".
  std::string message;
  /// A race has two.
  std::vector<FaultPlace> places;
  std::uint64_t count = 1;
};

std::vector<Fault> read_faults(std::string_view log);

}  // namespace oclze::replay
