#include "binary/elf_tables.hpp"

#include "base/text.hpp"
#include "binary/reader.hpp"

namespace oclze::binary {

Result<std::vector<Symbol>> read_symbols(const Elf& elf, std::size_t index) {
  if (index >= elf.sections.size() || elf.sections[index].header.sh_link >= elf.sections.size())
    return make_error(ErrorKind::invalid_argument,
                      "the binary is damaged: it lacks a symbol table");
  const Section& table = elf.sections[index];
  const ByteView names = elf.sections[table.header.sh_link].bytes;
  std::vector<Symbol> symbols;
  for (std::uint64_t offset = 0; offset < table.bytes.size(); offset += sizeof(Elf64_Sym)) {
    const auto entry = OCLZE_TRY(read_at<Elf64_Sym>(table.bytes, offset));
    OCLZE_TRY(slice(names, entry.st_name, 0));
    const std::string_view rest = as_text(names).substr(entry.st_name);
    symbols.push_back({entry, rest.substr(0, rest.find('\0'))});
  }
  return symbols;
}

bool has_relocations(const Section& section) {
  return section.header.sh_type == SHT_REL || section.header.sh_type == SHT_RELA;
}

Result<std::vector<Elf64_Rela>> read_relocations(const Section& section) {
  const std::size_t size =
      section.header.sh_type == SHT_REL ? sizeof(Elf64_Rel) : sizeof(Elf64_Rela);
  std::vector<Elf64_Rela> relocations;
  for (std::uint64_t offset = 0; offset < section.bytes.size(); offset += size) {
    const ByteView entry = OCLZE_TRY(slice(section.bytes, offset, size));
    std::memcpy(&relocations.emplace_back(), entry.data(), size);
  }
  return relocations;
}

}  // namespace oclze::binary
