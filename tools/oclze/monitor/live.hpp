#pragma once

#include <chrono>

#include "monitor/watch.hpp"

namespace oclze::monitor {

/// Draws on the terminal until the user quits.
Result<void> show_live(Watch& watch, std::chrono::milliseconds interval);

}  // namespace oclze::monitor
