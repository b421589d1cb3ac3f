#pragma once

#include "trace/format.hpp"

namespace oclze::recorder {

/// Memory that migrates counts as the device's.
inline trace::Direction direction_of(bool from_device, bool to_device) {
  using trace::Direction;
  if (from_device) return to_device ? Direction::within_device : Direction::to_host;
  return to_device ? Direction::to_device : Direction::within_host;
}

}  // namespace oclze::recorder
