#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oclze {

/// Gives each distinct list of words that a compiler may make of these options. OpenCL leaves
/// quoting to the driver: double quotes, single quotes and backslashes may each be special or not.
std::vector<std::vector<std::string>> ways_to_split(std::string_view options);

/// Cuts options into pieces that keep their quotes. A value stays with its option, so "-D X=1" is
/// one piece.
std::vector<std::string> split_options(std::string_view options);

/// Gives `options` followed by `added`, without the -D options whose macro `added` defines anew.
std::string with_options(std::string_view options, std::string_view added);

}  // namespace oclze
