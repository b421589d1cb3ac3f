#pragma once

#include <functional>

#include "base/files.hpp"

namespace oclze::tune {

using Tell = std::function<void(std::string_view message)>;

/// Runs the program twice: to rank its launches, and to capture the hottest shapes of up to
/// `most_variants` variants. Gives those captures, the hottest first. They lie below `scratch`.
Result<std::vector<fs::path>> capture_hottest(char* const* program, std::size_t most_variants,
                                              const fs::path& scratch, const Tell& tell);

}  // namespace oclze::tune
