#pragma once

#include "binary/elf.hpp"

namespace oclze::binary {

struct Symbol {
  Elf64_Sym entry{};
  std::string_view name;
};

/// Reads the symbol table that is the section of this index.
Result<std::vector<Symbol>> read_symbols(const Elf& elf, std::size_t index);

bool has_relocations(const Section& section);

/// Reads either kind of relocation. Those of SHT_REL get an addend of 0.
Result<std::vector<Elf64_Rela>> read_relocations(const Section& section);

}  // namespace oclze::binary
