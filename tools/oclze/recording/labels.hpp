#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "recording/variant.hpp"

namespace oclze::recording {

/// Splits build options into words. An option and its separate value, as in "-D N=4", become one.
std::vector<std::string> option_words(std::string_view options);

/// Gives each variant of one name the label that tells it from the others. A lone one gets none.
void label_namesakes(std::span<Variant* const> variants);

}  // namespace oclze::recording
