#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oclze {

/// Gives each distinct list of words that a compiler may make of these options. OpenCL leaves
/// quoting to the driver: double quotes, single quotes and backslashes may each be special or not.
std::vector<std::vector<std::string>> ways_to_split(std::string_view options);

}  // namespace oclze
