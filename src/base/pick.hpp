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

/// A pick, and the class of launches that it was made in.
struct Draw {
  Pick pick = Pick::certain;
  /// Under automatic sampling, the launch had a chance of one in two to this power.
  std::uint8_t level = 0;
  std::uint8_t size_class = 0;
  /// If this is not 0, the sampler wants to learn the launch's duration under it.
  std::uint32_t ticket = 0;
};

}  // namespace oclze
