#pragma once

#include <cstdint>

#include <oclze/bytes.hpp>

namespace oclze::inspect {

struct IsaSummary {
  std::uint64_t instructions = 0;
  /// The size of the code, up to the end of its last instruction.
  std::uint64_t code_bytes = 0;
  /// True if the bytes could be a whole kernel. That identifies a file that has no header.
  bool plausible = false;
};

/// Walks the machine code of any Intel GPU from Gen8 on, which needs no disassembler.
IsaSummary summarize_isa(ByteView code);

}  // namespace oclze::inspect
