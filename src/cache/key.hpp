#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/program_input.hpp"
#include "cache/compiler.hpp"

namespace oclze::cache {

inline constexpr std::size_t key_digits = 32;

/// Hashes all that decides a build's binary. Empty if that cannot be known: the source may read a
/// file that cannot be accounted for, or the time. For a link, `linked` has every unit, and of
/// `input` only the options count.
std::optional<std::string> key_of(const ProgramInput& input, const Compiler& compiler,
                                  std::span<const ProgramInput> linked = {});

}  // namespace oclze::cache
