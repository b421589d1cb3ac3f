#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace oclze::trace {

/// This process's place in an MPI job, from the variables that launchers set.
struct Rank {
  std::uint64_t number;
  std::uint64_t count;
  /// Empty if the launcher gives the job no name.
  std::string job;
};

std::optional<Rank> rank_from_environment();

}  // namespace oclze::trace
