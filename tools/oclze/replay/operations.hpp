#pragma once

#include <string>
#include <vector>

namespace oclze::replay {

/// The work of a launch, as its source asks for it.
struct Operations {
  /// Counts floating-point operations for each lane of a vector. A multiply-add is two, and any
  /// other math function is one. Oclgrind does not count the widths of one instruction apart, so a
  /// kernel that mixes them has a range.
  double fewest_flops = 0;
  double most_flops = 0;
  /// These are the bytes requested of global and constant memory, which caches may serve.
  double bytes_read = 0;
  double bytes_written = 0;
  /// Names the built-in functions that reach memory, but whose bytes are not counted.
  std::vector<std::string> uncounted;
};

/// Reads Oclgrind's histogram of instructions, and multiplies it by `scale`. `ir` is the program as
/// LLVM prints it, which has the widths.
Operations count_operations(std::string_view histogram, std::string_view ir,
                            std::string_view kernel, double scale);

}  // namespace oclze::replay
