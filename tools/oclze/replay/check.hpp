#pragma once

#include "replay/oclgrind_log.hpp"
#include "replay/operations.hpp"
#include "replay/trial.hpp"

namespace oclze::replay {

/// What Oclgrind saw in a launch.
struct Check {
  std::vector<Fault> faults;
  /// The figures are scaled to the whole launch.
  Operations operations;
  std::uint64_t groups = 0;
  /// Is fewer than `groups` if the whole launch would have taken too long.
  std::uint64_t groups_run = 0;
};

/// Runs the launch, with a change, under Oclgrind in a child process.
Result<Check> check(const Capture& capture, const Change& change,
                    std::optional<std::chrono::seconds> timeout);

}  // namespace oclze::replay
