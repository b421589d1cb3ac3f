#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "report/json.hpp"

namespace oclze::page {

/// A recording's dumped kernels: `kernels` has each one's figures, options and disassembly, and
/// `sources` has the files of each build. What is missing or cut gets a note.
report::Json dumped_code(const fs::path& recording, std::vector<std::string>& notes);

}  // namespace oclze::page
