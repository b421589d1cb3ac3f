#pragma once

#include <optional>
#include <string>

#include <oclze/discovery.hpp>
#include <oclze/launch_shape.hpp>

#include "trace/format.hpp"

namespace oclze::trace {

constexpr bool runs_on_queue(Activity activity) { return activity <= Activity::other_command; }

/// What a command is and where it ran: all that is not its times or its size.
struct Site {
  Activity activity{};
  Api api{};
  std::string name;
  std::string device;
  /// Identifies a queue or an immediate list within its process.
  std::uint64_t queue = 0;
  Direction direction{};
  std::optional<LaunchShape> shape;
  std::optional<std::uint32_t> simd_width;
  /// The id of the build in the recording's dump.
  std::optional<std::uint64_t> program;
  /// If set, this is one tile's share of a launch that also has a record of its own.
  std::optional<std::uint32_t> tile;
};

}  // namespace oclze::trace
