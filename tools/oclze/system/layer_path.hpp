#pragma once

#include <string_view>

#include "base/files.hpp"

namespace oclze::system {

/// Finds one of our layers relative to the running command, so that an install can be moved.
Result<fs::path> layer_path(std::string_view file_name);

}  // namespace oclze::system
