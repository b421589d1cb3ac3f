#include "inspect/isa.hpp"

#include <algorithm>

namespace oclze::inspect {

IsaSummary summarize_isa(ByteView code) {
  // Every generation keeps the opcode in bits 0 to 6, and in bit 29 whether the instruction is
  // compacted from 16 bytes to 8. Opcode 0 is illegal, and pads.
  constexpr std::uint8_t first_send = 0x31;
  constexpr std::uint8_t last_send = 0x34;
  IsaSummary summary;
  bool has_send = false;  // Every thread ends with a send.
  bool padding_is_blank = true;
  std::size_t offset = 0;
  while (offset + 8 <= code.size()) {
    const std::uint8_t* bytes = code.data() + offset;
    const int opcode = bytes[0] & 0x7F;
    const bool compacted = (bytes[3] & 0x20) != 0;
    offset += compacted || opcode == 0 ? 8 : 16;
    if (opcode == 0) {
      padding_is_blank = padding_is_blank && std::count(bytes, bytes + 8, 0) == 8;
    } else if (offset <= code.size()) {
      ++summary.instructions;
      summary.code_bytes = offset;
      has_send = has_send || (opcode >= first_send && opcode <= last_send);
    }
  }
  const bool could_be_text = std::ranges::find(code, 0) == code.end();
  summary.plausible = has_send && padding_is_blank && offset == code.size() && !could_be_text;
  return summary;
}

}  // namespace oclze::inspect
