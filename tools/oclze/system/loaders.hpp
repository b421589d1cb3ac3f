#pragma once

#include <optional>

#include "base/files.hpp"

namespace oclze::system {

/// Says whether an OpenCL loader has heard of `OPENCL_LAYERS`. It reads the file, since trying a
/// layer would start every driver.
bool knows_layers(const fs::path& loader);

/// Finds an OpenCL loader that knows layers, in the system's own folders.
std::optional<fs::path> loader_with_layers();

}  // namespace oclze::system
