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

/// Takes one to three sizes, as in "64", "16x16" or "16, 8".
Result<Range> parse_range(std::string_view text);

/// Gives a local size with as many axes as `global`. Axes of size 1 are added or dropped.
Result<Range> fit_local(const Range& local, const Range& global);

inline bool operator==(const Range& a, const Range& b) {
  return a.dimensions() == b.dimensions() && a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/// Axes of size 1 do not count.
inline bool have_same_sizes(const std::optional<Range>& a, const std::optional<Range>& b) {
  return a && b ? range_of(a->data(), 3) == range_of(b->data(), 3) : !a && !b;
}

/// Gives "16x8", or "auto" for a size that is left to the driver.
inline std::string local_text(const std::optional<Range>& local) {
  return local ? to_string(*local) : "auto";
}

/// Takes what `local_text` gives.
Result<std::optional<Range>> parse_local(std::string_view text);

/// Says which launch a refusal was for.
Error launch_error(std::string_view kernel, const LaunchShape& shape, Error refusal);

}  // namespace oclze
