#pragma once

#include <algorithm>

#include "base/launch_shape.hpp"
#include "ocl/loader.hpp"

namespace oclze::ocl_layer {

/// Gives nothing for sizes that launch nothing, or that the driver has yet to refuse.
inline std::optional<LaunchShape> valid_shape(cl_uint dimensions, const size_t* global,
                                              const size_t* local) {
  if (dimensions < 1 || dimensions > 3 || global == nullptr) return std::nullopt;
  const auto has_zero = [&](const size_t* sizes) {
    return std::count(sizes, sizes + dimensions, 0) > 0;
  };
  if (has_zero(global) || (local != nullptr && has_zero(local))) return std::nullopt;
  LaunchShape shape{range_of(global, dimensions)};
  if (local != nullptr) shape.local = range_of(local, dimensions);
  return shape;
}

}  // namespace oclze::ocl_layer
