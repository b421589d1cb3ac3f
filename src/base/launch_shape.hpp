#pragma once

#include <string_view>

#include <oclze/launch_shape.hpp>

#include "base/error.hpp"

namespace oclze {

/// From the first one, two or three sizes.
template <class Size>
Range range_of(const Size* sizes, std::uint32_t dimensions) {
  if (dimensions == 1) return {sizes[0]};
  return dimensions == 2 ? Range(sizes[0], sizes[1]) : Range(sizes[0], sizes[1], sizes[2]);
}

inline bool dimensions_agree(const LaunchShape& shape) {
  return !shape.local || shape.local->dimensions() == shape.global.dimensions();
}

inline Result<void> check_dimensions(const LaunchShape& shape) {
  if (dimensions_agree(shape)) return {};
  return make_error(ErrorKind::invalid_argument, "the two sizes differ in their dimensions");
}

/// Says which launch a refusal was for.
Error launch_error(std::string_view kernel, const LaunchShape& shape, Error refusal);

}  // namespace oclze
