#pragma once

#include "isa/listing.hpp"

namespace oclze::isa {

/// A run of instructions that is entered only at its first, and left only at its last.
struct Block {
  std::size_t first = 0;
  std::size_t end = 0;
  /// The blocks that a work-item can go on to in the same function. A call goes on to the next.
  std::vector<std::size_t> successors;
  /// The block that its last instruction calls.
  std::optional<std::size_t> callee;
};

std::vector<Block> blocks_of(const Listing& listing);

struct BlockLoop {
  std::size_t header = 0;
  /// The last block that branches back to the header.
  std::size_t latch = 0;
  /// Has the header, and the blocks of the loops inside.
  std::vector<std::size_t> blocks;
  /// Is 1 for a loop that lies in no other.
  std::uint32_t depth = 0;
};

/// Finds the loops that have one way in, in the order of their headers.
std::vector<BlockLoop> loops_of(const std::vector<Block>& blocks);

}  // namespace oclze::isa
