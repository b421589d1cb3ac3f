#pragma once

#include <algorithm>
#include <cstdint>

#include "base/error.hpp"

namespace oclze {

/// With too few arguments, a launch would silently use what an earlier one left behind.
inline Error wrong_argument_count(std::string_view kernel, std::size_t expected,
                                  std::size_t given) {
  return make_error(ErrorKind::invalid_argument, "'{}' takes {} arguments, not {}", kernel,
                    expected, given);
}

/// A huge index becomes one that the driver refuses. Intel's CPU runtime crashes on a negative one.
inline std::uint32_t argument_index(std::size_t index) {
  return static_cast<std::uint32_t>(std::min<std::size_t>(index, INT32_MAX));
}

}  // namespace oclze
