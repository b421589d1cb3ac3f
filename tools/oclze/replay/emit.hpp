#pragma once

#include "replay/trial.hpp"

namespace oclze::replay {

/// Makes a folder that only its owner can read, or takes an empty one.
Result<void> make_emit_folder(const fs::path& folder);

/// Writes a C program that makes the launch through the API that it was captured on, with its data.
/// `argument_types` may be empty.
Result<void> emit(const capture::Launch& launch, const Change& change,
                  const std::vector<std::string>& argument_types, const fs::path& folder);

}  // namespace oclze::replay
