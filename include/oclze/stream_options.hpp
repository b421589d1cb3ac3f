#pragma once

namespace oclze {

enum class StreamOrder {
  in_order,      ///< Each command starts after the one before it has ended.
  out_of_order,  ///< Commands may overlap, unless an event or a barrier separates them.
};

enum class StreamProfiling {
  on,   ///< A `Profiler` can time the commands.
  off,  ///< A `Profiler` only counts them.
};

}  // namespace oclze
