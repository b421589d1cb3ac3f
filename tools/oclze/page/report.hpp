#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "recording/row.hpp"

namespace oclze::page {

/// Writes a recording as one page. Gives the notes, which the page shows too.
Result<std::vector<std::string>> write_report(const fs::path& folder, recording::Grouping grouping,
                                              const fs::path& output);

}  // namespace oclze::page
