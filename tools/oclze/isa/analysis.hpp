#pragma once

#include "isa/operation.hpp"

namespace oclze::isa {

/// What is known about one instruction.
struct Step {
  std::uint64_t offset = 0;
  Kind kind = Kind::other;
  std::uint32_t live_registers = 0;
};

struct Loop {
  /// The label of its first instruction.
  std::string label;
  /// Is 1 for a loop that lies in no other.
  std::uint32_t depth = 0;
  /// The step that branches back.
  std::size_t last_step = 0;
  /// Includes the loops inside, and not the functions that it calls.
  Mix mix;
};

struct Analysis {
  Mix mix;
  std::vector<Loop> loops;
  std::vector<Step> steps;
};

Analysis analyse(const Listing& listing, const KernelTraits& traits);

std::uint64_t total_of(const Mix& mix);
std::uint64_t count_of(const Mix& mix, Kind kind);

}  // namespace oclze::isa
