#pragma once

#include "base/files.hpp"
#include "capture/launch.hpp"

namespace oclze::tuning {

/// Code that takes the place of each kernel whose name matches.
struct Replacement {
  std::string kernel;
  /// Is absolute.
  fs::path file;
  capture::Unit code;
};

/// Takes "KERNEL=FILE", and reads that file.
Result<Replacement> read_replacement(std::string_view text);

}  // namespace oclze::tuning
