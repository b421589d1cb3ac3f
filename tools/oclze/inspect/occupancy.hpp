#pragma once

#include "inspect/kernel.hpp"

namespace oclze::inspect {

/// How many of a core's hardware threads a kernel can keep resident, if it has enough groups.
struct Occupancy {
  /// From 0 to 1.
  double fraction = 0;
  /// "registers", "local memory" or "group size"; empty at full occupancy.
  std::string_view limit;
};

/// Empty unless the target and the kernel's needs are known. Without a group size, it takes the
/// best.
std::optional<Occupancy> estimate_occupancy(const Kernel& kernel);

}  // namespace oclze::inspect
