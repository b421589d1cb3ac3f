#pragma once

#include <elf.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/result.hpp>

namespace oclze::binary {

struct Section {
  std::string_view name;
  Elf64_Shdr header{};
  ByteView bytes;
};

/// Views into a 64-bit little-endian ELF file.
struct Elf {
  std::uint16_t type = 0;
  std::vector<Section> sections;

  /// Gives the first section of this name, or null.
  const Section* find(std::string_view name) const;
};

/// Reads the section table alone. The library cannot add libelf to its host's process for that.
Result<Elf> read_elf(ByteView file);

}  // namespace oclze::binary
