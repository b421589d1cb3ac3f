#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace oclze::exports {

/// Writes a recording in the format that the file's ending names: .pftrace, .sqlite, or else JSON.
/// Memory does not grow with the launches, and the file appears whole or not at all. Gives the
/// recording's notes.
Result<std::vector<std::string>> export_recording(const fs::path& recording,
                                                  const fs::path& output);

}  // namespace oclze::exports
