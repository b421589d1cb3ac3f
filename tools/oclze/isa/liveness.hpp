#pragma once

#include "isa/flow.hpp"
#include "isa/operation.hpp"

namespace oclze::isa {

/// Counts, for each instruction, the general registers that it writes or that hold a value which
/// is still to be read. A register that is read through an address register is not seen.
std::vector<std::uint32_t> live_registers(const Listing& listing,
                                          const std::vector<Operation>& operations,
                                          const std::vector<Block>& blocks,
                                          std::uint32_t register_bytes);

}  // namespace oclze::isa
