#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <oclze/export.hpp>

namespace oclze {

/// A size in one, two or three dimensions.
class Range {
 public:
  Range(std::size_t x) noexcept : sizes_{x, 1, 1}, dimensions_(1) {}
  Range(std::size_t x, std::size_t y) noexcept : sizes_{x, y, 1}, dimensions_(2) {}
  Range(std::size_t x, std::size_t y, std::size_t z) noexcept : sizes_{x, y, z}, dimensions_(3) {}

  std::uint32_t dimensions() const noexcept { return dimensions_; }
  /// The size along axis 0, 1 or 2. An unused axis has size 1.
  std::size_t operator[](std::size_t axis) const noexcept { return sizes_[axis]; }
  const std::size_t* data() const noexcept { return sizes_.data(); }

 private:
  std::array<std::size_t, 3> sizes_;
  std::uint32_t dimensions_;
};

// NOLINTBEGIN(readability-redundant-member-init): {} lets callers omit a member without a warning.
/// The work-items of a launch: `{1024}`, `{1024, 64}`, `{Range(640, 480), Range(16, 8)}`.
struct LaunchShape {
  /// Work-items in all, on both APIs.
  Range global;
  /// Work-items in a group. If empty, the driver chooses.
  std::optional<Range> local{};
};
// NOLINTEND(readability-redundant-member-init)

/// A kernel argument that reserves local memory for each work-group.
struct LocalMemory {
  std::size_t bytes = 0;
};

/// As "640x480".
OCLZE_API std::string to_string(const Range& range);

}  // namespace oclze
