#pragma once

#include <oclze/device_info.hpp>

#include "capture/launch.hpp"

namespace oclze::replay {

/// Gives a recipe that views the program. Its options find the stored headers below the working
/// folder, which must be the capture's.
BuildRecipe recipe_of(const capture::Program& program);

/// Also leaves out the options that only the captured device's maker or API knows, and asks for a
/// description of the arguments.
BuildRecipe recipe_for(const DeviceInfo& device, const capture::Device& captured,
                       const capture::Program& program);

}  // namespace oclze::replay
