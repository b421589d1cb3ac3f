#pragma once

#include "base/includes.hpp"
#include "inspect/ocloc.hpp"

namespace oclze::inspect {

/// What it takes to compile a program again.
struct Origin {
  /// Has more than one if the program was linked.
  std::vector<ocloc::Unit> units;
  std::string options;
  /// The headers of the sources that have no path.
  std::vector<IncludedFile> headers;
  /// Names for the GPU, the most likely to give the same code first.
  std::vector<std::string> gpu_names;
};

}  // namespace oclze::inspect
