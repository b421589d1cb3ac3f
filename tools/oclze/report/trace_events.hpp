#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace oclze::report {

/// Writes a recording in the Trace Event format, in memory that does not grow with its launches.
/// The file appears whole or not at all. Gives the recording's notes.
Result<std::vector<std::string>> export_trace_events(const fs::path& recording,
                                                     const fs::path& output);

}  // namespace oclze::report
