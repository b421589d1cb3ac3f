#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

namespace oclze {

/// Names the bits that are set, given a name for each from bit 0 up. A newer one is "bit_<n>".
std::vector<std::string> flag_names(std::uint64_t flags, std::initializer_list<const char*> names);

}  // namespace oclze
