#pragma once

#include "base/files.hpp"

namespace oclze::trace {

/// Seals what the finished processes of this host have left unsealed, as one that crashes does.
void seal_finished_processes(const fs::path& folder);

}  // namespace oclze::trace
