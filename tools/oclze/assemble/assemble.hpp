#pragma once

#include "inspect/kernel.hpp"

/// Puts edited or hand-written code into Intel's program binaries.
namespace oclze::assemble {

struct Assembled {
  /// The kernel's whole program, for one GPU.
  std::string binary;
  std::size_t instructions = 0;
  std::vector<std::string> notes;
};

/// Gives the one kernel whose code can be replaced, or says what to name to get there.
Result<const inspect::Kernel*> the_one_of(const inspect::Kernels& kernels);

/// `file_name` is for messages.
Result<Assembled> assemble(const inspect::Kernel& kernel, const std::string& file_name,
                           std::string_view text);

}  // namespace oclze::assemble
