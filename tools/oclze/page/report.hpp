#pragma once

#include <string>
#include <vector>

#include "report/summary.hpp"

namespace oclze::page {

/// Writes a recording as one page. Gives the notes, which the page shows too.
Result<std::vector<std::string>> write_report(const fs::path& recording, report::Grouping grouping,
                                              const fs::path& output);

}  // namespace oclze::page
