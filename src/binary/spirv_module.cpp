#include "binary/spirv_module.hpp"

#include <cstring>

namespace oclze::binary {

std::string_view SpirvInstruction::text_at(std::size_t index) const {
  if (index >= operands.size()) return {};
  const std::string_view rest(reinterpret_cast<const char*>(&operands[index]),
                              (operands.size() - index) * sizeof(std::uint32_t));
  return rest.substr(0, rest.find('\0'));
}

SpirvModule::SpirvModule(ByteView module) : words_(module.size() / sizeof(std::uint32_t)) {
  constexpr std::size_t header_words = 5;
  if (words_.size() < header_words) return;
  std::memcpy(words_.data(), module.data(), words_.size() * sizeof(std::uint32_t));
  for (auto rest = std::span(words_).subspan(header_words); !rest.empty();) {
    const std::size_t length = rest[0] >> 16;
    if (length == 0 || length > rest.size()) break;
    instructions_.push_back({static_cast<SpirvOp>(rest[0] & 0xFFFF), rest.subspan(1, length - 1)});
    rest = rest.subspan(length);
  }
}

std::uint32_t SpirvModule::entry_point(std::string_view kernel) const {
  for (const SpirvInstruction& instruction : instructions_) {
    if (instruction.op == SpirvOp::entry_point && instruction.text_at(2) == kernel)
      return instruction[1];
  }
  return 0;
}

}  // namespace oclze::binary
