#include "binary/spirv.hpp"

#include <cstring>
#include <span>
#include <vector>

namespace oclze::binary {

std::map<std::uint32_t, std::uint32_t> specialization_sizes(ByteView module) {
  constexpr std::size_t header_words = 5;
  constexpr std::uint32_t op_type_bool = 20;
  constexpr std::uint32_t op_type_int = 21;
  constexpr std::uint32_t op_type_float = 22;
  constexpr std::uint32_t op_spec_constant_true = 48;
  constexpr std::uint32_t op_spec_constant = 50;
  constexpr std::uint32_t op_decorate = 71;
  constexpr std::uint32_t decoration_spec_id = 1;

  std::vector<std::uint32_t> words(module.size() / 4);
  if (words.size() < header_words) return {};
  std::memcpy(words.data(), module.data(), words.size() * 4);

  // A module's decorations come before its types, and a type before the constants that have it.
  std::map<std::uint32_t, std::uint32_t> spec_ids;
  std::map<std::uint32_t, std::uint32_t> type_sizes;
  std::map<std::uint32_t, std::uint32_t> sizes;
  for (auto rest = std::span(words).subspan(header_words); !rest.empty();) {
    const std::uint32_t opcode = rest[0] & 0xFFFF;
    const std::size_t length = rest[0] >> 16;
    if (length == 0 || length > rest.size()) break;
    if (opcode == op_decorate && length >= 4 && rest[2] == decoration_spec_id) {
      spec_ids[rest[1]] = rest[3];
    } else if (opcode == op_type_bool && length >= 2) {
      type_sizes[rest[1]] = 1;
    } else if ((opcode == op_type_int || opcode == op_type_float) && length >= 3) {
      type_sizes[rest[1]] = rest[2] / 8;
    } else if (opcode >= op_spec_constant_true && opcode <= op_spec_constant && length >= 3 &&
               spec_ids.contains(rest[2]) && type_sizes.contains(rest[1])) {
      sizes[spec_ids[rest[2]]] = type_sizes[rest[1]];
    }
    rest = rest.subspan(length);
  }
  return sizes;
}

}  // namespace oclze::binary
