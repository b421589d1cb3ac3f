#pragma once

#include "base/files.hpp"
#include "base/program_input.hpp"
#include "inspect/kernel.hpp"

namespace oclze::inspect {

/// Compiles a file's contents with Intel's offline compiler. `target` is any GPU that it knows.
Result<Kernels> compile(const fs::path& path, const ProgramInput& input, const std::string& target);

/// Gives the IP versions that ocloc means by a name or a device id, or none if it does not know
/// that.
std::vector<std::string> ip_versions_of(const std::string& name);

}  // namespace oclze::inspect
