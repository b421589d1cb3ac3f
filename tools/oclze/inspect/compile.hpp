#pragma once

#include "inspect/kernel.hpp"
#include "inspect/line_table.hpp"

namespace oclze::inspect {

/// Compiles with Intel's offline compiler, for the one GPU that `origin` names. The kernels keep
/// their origin.
Result<Kernels> compile(Origin origin);

struct LinedBuild {
  /// Is empty if the tables are those of the code at hand.
  Kernels kernels;
  LineTables tables;
  /// Has the sources that are not on disk.
  SourceTexts texts;
};

/// Is false for a linked module, and for SPIR-V that was made without lines.
bool can_have_lines(const Origin& origin);

/// Compiles with line tables, which name files as the user does.
Result<LinedBuild> compile_with_lines(const Origin& origin);

/// Gives the IP versions that ocloc means by a name or a device id, or none if it does not know
/// that.
std::vector<std::string> ip_versions_of(const std::string& name);

}  // namespace oclze::inspect
