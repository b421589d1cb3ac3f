#include "binary/elf.hpp"
#include <elf.h>

#include "base/text.hpp"
#include "binary/reader.hpp"

namespace oclze::binary {
namespace {

Result<Elf64_Shdr> section_header(ByteView table, std::uint64_t index) {
  return read_at<Elf64_Shdr>(table, index * sizeof(Elf64_Shdr));
}

Result<ByteView> contents(ByteView file, const Elf64_Shdr& header) {
  if (header.sh_type == SHT_NOBITS) return ByteView();
  return slice(file, header.sh_offset, header.sh_size);
}

}  // namespace

Result<Elf> read_elf(ByteView file) {
  if (!as_text(file).starts_with(ELFMAG "\x02\x01")) {
    return make_error(ErrorKind::unsupported, "the binary is not a 64-bit ELF file");
  }
  const auto header = OCLZE_TRY(read_at<Elf64_Ehdr>(file, 0));
  const auto table = OCLZE_TRY(slice(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr)));
  const auto names_header = OCLZE_TRY(section_header(table, header.e_shstrndx));
  const auto names = as_text(OCLZE_TRY(contents(file, names_header)));

  Elf elf{.type = header.e_type};
  for (std::uint64_t i = 0; i < header.e_shnum; ++i) {
    const auto section = OCLZE_TRY(section_header(table, i));
    const auto bytes = OCLZE_TRY(contents(file, section));
    OCLZE_TRY(slice(names, section.sh_name, 1));
    const std::string_view rest = names.substr(section.sh_name);
    elf.sections.push_back({rest.substr(0, rest.find('\0')), section.sh_type, bytes});
  }
  return elf;
}

}  // namespace oclze::binary
