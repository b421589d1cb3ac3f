#pragma once

#include "base/files.hpp"
#include "base/program_input.hpp"
#include "inspect/kernel.hpp"

namespace oclze::inspect {

/// Compiles a file's contents with Intel's offline compiler. `target` is any GPU that it knows.
Result<Kernels> compile(const fs::path& path, const ProgramInput& input, const std::string& target);

}  // namespace oclze::inspect
