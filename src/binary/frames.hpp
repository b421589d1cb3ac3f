#pragma once

#include "binary/instruction.hpp"

namespace oclze::binary {

/// Sums the stack frames of a kernel and of the functions in its code, in the units of its stack
/// pointer. A frame holds spilled and saved registers. Gives nothing if there is no function, or a
/// size is not found.
std::optional<std::uint64_t> sum_of_frames(const Listing& listing);

}  // namespace oclze::binary
