#pragma once

#include "inspect/kernel.hpp"

/// Compares the code of two kernels that have been disassembled.
namespace oclze::diff {

struct MixChange {
  /// The loop's number from 1, or 0 for the whole kernel.
  std::size_t loop = 0;
  isa::Operation operation;
  std::uint64_t before = 0;
  std::uint64_t after = 0;
};

/// Loops are paired by their order, and only if both sides have as many.
std::vector<MixChange> mix_changes(const isa::Analysis& before, const isa::Analysis& after);

/// Gives the lines that differ, after "-" and "+", with a few around them. A label that only has
/// another name is no difference, and neither is what the driver fills in.
Result<std::string> assembly_changes(const inspect::Kernel& before, const inspect::Kernel& after);

}  // namespace oclze::diff
