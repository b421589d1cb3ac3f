#pragma once

#include <cstdint>

#include <oclze/bytes.hpp>

namespace oclze::inspect {

struct IsaSummary {
  std::uint64_t instructions = 0;
  /// Up to the end of the last one.
  std::uint64_t code_bytes = 0;
  /// Whether these bytes could be a whole kernel, for a file that does not say what it is.
  bool plausible = false;
};

/// Walks the machine code of any Intel GPU from Gen8 on, which needs no disassembler.
IsaSummary summarize_isa(ByteView code);

}  // namespace oclze::inspect
