#pragma once

#include "base/files.hpp"
#include "dump/dump.hpp"

namespace oclze::dump {

/// Adds a build to a dump folder, whole or not at all, unless it is there already. Threads and
/// processes may share the folder. Gives the build's id.
Result<std::uint64_t> store_build(const fs::path& folder, const Build& build);

/// Adds the inputs of a build that has not finished, under an id of their own.
Result<Attempt> store_attempt(const fs::path& folder, const Build& build);

}  // namespace oclze::dump
