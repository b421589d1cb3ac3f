#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include <oclze/bytes.hpp>

namespace oclze::binary {

/// One instruction of an Intel GPU, from Gen8 on.
class Instruction {
 public:
  explicit Instruction(ByteView bytes) { std::memcpy(halves_.data(), bytes.data(), bytes.size()); }

  /// Gives the bits from `high` down to `low`, which must lie in one half.
  std::uint32_t bits(unsigned high, unsigned low) const {
    const std::uint64_t mask = (std::uint64_t{2} << (high - low)) - 1;
    return static_cast<std::uint32_t>(halves_[low / 64] >> low % 64 & mask);
  }
  std::uint32_t opcode() const { return bits(6, 0); }
  /// A compacted instruction has 8 bytes, and other fields.
  bool is_compacted() const { return bits(29, 29) != 0; }

 private:
  std::array<std::uint64_t, 2> halves_{};
};

/// Xe numbered its opcodes anew, and moved most fields.
inline constexpr std::uint32_t xe_mov = 0x61;
inline constexpr std::uint32_t xe_add = 0x40;

struct Listing {
  std::vector<Instruction> instructions;
  bool is_xe = false;
};

inline Listing list_instructions(ByteView code) {
  Listing listing;
  for (std::size_t offset = 0; offset + 8 <= code.size();) {
    const std::uint8_t* bytes = code.data() + offset;
    const std::uint32_t opcode = bytes[0] & 0x7FU;
    const std::size_t size = (bytes[3] & 0x20) != 0 || opcode == 0 ? 8 : 16;
    offset += size;
    listing.is_xe |= opcode == xe_mov;
    if (offset <= code.size()) listing.instructions.emplace_back(ByteView(bytes, size));
  }
  return listing;
}

/// What a send instruction asks of one of the GPU's shared units.
struct Message {
  std::uint32_t unit;
  std::uint32_t descriptor;
};

/// Gives nothing for another instruction, or if the descriptor is in a register.
inline std::optional<Message> message_of(const Instruction& it, bool is_xe) {
  constexpr std::uint32_t send = 0x31;
  constexpr std::uint32_t split_send = 0x33;
  if (it.is_compacted()) return std::nullopt;
  if (is_xe) {
    if (it.opcode() != send || it.bits(48, 48) != 0) return std::nullopt;
    return Message{it.bits(95, 92), it.bits(123, 122) << 30 | it.bits(71, 67) << 25 |
                                        it.bits(55, 51) << 20 | it.bits(121, 113) << 11 |
                                        it.bits(91, 81)};
  }
  const bool has_descriptor = it.opcode() == send
                                  ? it.bits(90, 89) == 3
                                  : it.opcode() == split_send && it.bits(77, 77) == 0;
  return has_descriptor ? std::optional(Message{it.bits(27, 24), it.bits(127, 96)}) : std::nullopt;
}

}  // namespace oclze::binary
