#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "recording/model.hpp"
#include "report/json.hpp"

namespace oclze::page {

/// Gives the summaries that `dumped_code` needs of this recording's model.
std::vector<recording::Grouping> summaries_for_code(const fs::path& folder);

/// Describes a recording's dumped kernels: `kernels` has each one's figures, options, disassembly
/// and lines, and `sources` has the files of each build. What is missing or cut gets a note.
report::Json dumped_code(const fs::path& folder, const recording::Model& model,
                         std::vector<std::string>& notes);

}  // namespace oclze::page
