#include "base/launch_shape.hpp"

#include <fmt/format.h>

namespace oclze {

std::string to_string(const Range& range) {
  return fmt::format("{}", fmt::join(range.data(), range.data() + range.dimensions(), "x"));
}

Error launch_error(std::string_view kernel, const LaunchShape& shape, Error refusal) {
  const std::string groups = shape.local ? " in groups of " + to_string(*shape.local) : "";
  return in_context(
      fmt::format("launching '{}' over {}{}", kernel, to_string(shape.global), groups),
      std::move(refusal));
}

}  // namespace oclze
