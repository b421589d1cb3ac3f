#pragma once

#include <string>
#include <vector>

namespace oclze {

/// Gives a C++ or SYCL kernel's name as it was written. Any other name stays as it is, and so does
/// one of over 64 KiB, or one that would grow past 1 MiB.
std::string demangled(const std::string& name);

/// Says whether a glob matches the whole name, mangled or not.
bool matches_any(const std::vector<std::string>& patterns, const std::string& name);

}  // namespace oclze
