#pragma once

#include "inspect/build_inputs.hpp"

namespace oclze::inspect {

/// What it takes to compile a program again.
struct Origin {
  BuildInputs inputs;
  std::string options;
  /// The file of a source whose headers are on disk. It is empty if `inputs` has them.
  fs::path path;
  /// Names for the GPU, the most exact first. The first that ocloc knows is taken.
  std::vector<std::string> gpu_names;
};

}  // namespace oclze::inspect
