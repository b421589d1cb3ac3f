#pragma once

#include <optional>
#include <string>

#include "base/program_input.hpp"
#include "cache/compiler.hpp"

namespace oclze::cache {

inline constexpr std::size_t key_digits = 32;

/// Hashes all that decides a build's binary. Empty if that cannot be known: the source may read a
/// file that cannot be accounted for, or the time.
std::optional<std::string> key_of(const ProgramInput& input, const Compiler& compiler);

}  // namespace oclze::cache
