#pragma once

#include "inspect/kernel.hpp"
#include "inspect/line_table.hpp"

namespace oclze::inspect {

/// Compiles with Intel's offline compiler, for the one GPU that `origin` names. The kernels keep
/// their origin.
Result<Kernels> compile(Origin origin, std::uint64_t source_hash);

struct LinedBuild {
  /// Is empty if the tables are those of the code at hand.
  Kernels kernels;
  LineTables tables;
  /// Has the sources that are not on disk.
  SourceTexts texts;
};

/// Is false for SPIR-V that was made without lines.
bool can_have_lines(const Origin& origin);

/// Gives the flags that may make ocloc compile a kernel as it was compiled, the most likely first.
/// An older ocloc refuses some.
std::vector<ocloc::Flags> flags_to_try(const Kernel& kernel);

/// Compiles with line tables, which name files as the user does.
Result<LinedBuild> compile_with_lines(const Origin& origin, const std::string& gpu,
                                      const ocloc::Flags& flags);

}  // namespace oclze::inspect
