#pragma once

#include <vector>

#include "trace/reader.hpp"

namespace oclze::recording {

/// Says which shapes of which kernels get rows of their own, in a recording that has too many for a
/// row each.
class CostlyShapes {
 public:
  /// Keeps every shape.
  CostlyShapes() = default;
  /// Reads the recording, and keeps the `most` shapes that took the longest in all.
  CostlyShapes(const trace::Recording& recording, std::size_t most);

  bool keeps(const trace::Site& site) const;
  std::size_t left_out() const { return left_out_; }

 private:
  /// The keys are sorted.
  std::vector<std::uint64_t> kept_;
  std::size_t left_out_ = 0;
};

}  // namespace oclze::recording
