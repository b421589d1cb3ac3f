#pragma once

#include "inspect/kernel.hpp"

namespace oclze::inspect {

/// How many of a core's hardware threads a kernel can keep resident, if it has enough groups.
struct Occupancy {
  /// The share of the core's threads that can be resident, from 0 to 1.
  double fraction = 0;
  /// The limit is "registers", "local memory" or "group size". It is empty at full occupancy.
  std::string_view limit;
};

/// Gives nothing unless the target and the kernel's needs are known. If the kernel has no group
/// size, the estimate assumes the best one.
std::optional<Occupancy> estimate_occupancy(const Kernel& kernel);

}  // namespace oclze::inspect
