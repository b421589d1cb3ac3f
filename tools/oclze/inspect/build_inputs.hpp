#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/includes.hpp"

namespace oclze::inspect {

/// Everything that a program is built from, except its options.
struct BuildInputs {
  bool is_source = false;
  std::string input;
  std::vector<IncludedFile> headers;
  /// The specialisation constants as a manifest lists them, or "" if there are none.
  std::string constants;
  /// Each further input of a linked module, followed by its entry in the manifest.
  std::vector<std::string> linked;

  /// A text hashes the same whichever line ends and byte order mark an editor saved it with.
  std::uint64_t hash() const;
};

}  // namespace oclze::inspect
