#pragma once

#include "base/files.hpp"
#include "capture/launch.hpp"

namespace oclze::capture {

/// Reads a user's source, SPIR-V or binary, and tells which it is by its contents. A source comes
/// with the headers that lie beside it or that `options` lead to.
Result<Unit> read_code_file(const fs::path& path, std::string_view options);

/// Gives the program with `code` in the place of the unit that has the kernel. That unit's options
/// stay, and so do its headers and constants where `code` can use them.
Program with_code(Program program, std::string_view kernel, Unit code);

/// Gives a recipe that views the program, with all of its headers in memory.
BuildRecipe recipe_in_memory(const Program& program);

/// Adds options to each of the program's units.
Program with_options(Program program, std::string_view added);

}  // namespace oclze::capture
