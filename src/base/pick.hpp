#pragma once

#include <cstdint>

namespace oclze {

/// What sampling decided about a launch. Recordings hold these values.
enum class Pick : std::uint8_t {
  /// Timed, and stands for no other: nothing is sampled, or it is the first and may be cold.
  certain,
  /// Timed as one of the next few, which stand in while too few have been drawn.
  early,
  /// Timed by chance.
  drawn,
  passed_over,
};

}  // namespace oclze
