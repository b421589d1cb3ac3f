#pragma once

#include <vector>

#include "replay/elements.hpp"

namespace oclze::replay {

/// The verdicts are in order, from the best to the worst that a comparison can give.
enum class Verdict { identical, within_tolerance, different, not_checked };

/// How one argument's memory differs from what was expected.
struct Difference {
  /// Is empty for memory that only stored pointers lead to.
  std::optional<std::size_t> argument;
  std::string label;
  std::string type;
  std::uint64_t elements = 0;
  bool is_tolerated = false;
  /// If any element is beyond the tolerance, these figures are of such elements alone.
  std::uint64_t count = 0;
  std::uint64_t first_index = 0;
  std::string first_expected;
  std::string first_found;
  /// Both are empty if an infinity or a NaN is among the differences.
  std::optional<double> largest_error;
  std::optional<double> largest_relative_error;
};

/// Gives nothing if the two are equal. They have the same size.
///
/// An error is relative to the expected value, or to the median size of the expected values that
/// differ, if that is larger. So a sum that cancels to nearly 0 is judged by the size of its like.
/// Integers have no tolerance. For other types, the default depends on their precision.
std::optional<Difference> compare(std::string_view expected, std::string_view found,
                                  const ElementType& type, std::optional<double> tolerance);

Verdict verdict_of(const std::vector<Difference>& differences);

std::string_view to_string(Verdict verdict);

}  // namespace oclze::replay
