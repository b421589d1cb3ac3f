#include "binary/elf.hpp"

#include "base/text.hpp"
#include "binary/reader.hpp"

namespace oclze::binary {
namespace {

Result<Elf64_Shdr> section_header(ByteView table, std::uint64_t index) {
  return read_at<Elf64_Shdr>(table, index * sizeof(Elf64_Shdr));
}

Result<ByteView> contents(ByteView file, const Elf64_Shdr& header) {
  if (header.sh_type == SHT_NOBITS || header.sh_type == SHT_NULL) return ByteView();
  return slice(file, header.sh_offset, header.sh_size);
}

}  // namespace

const Section* Elf::find(std::string_view name) const {
  for (const Section& section : sections) {
    if (section.name == name) return &section;
  }
  return nullptr;
}

Result<Elf> read_elf(ByteView file) {
  if (!as_text(file).starts_with(ELFMAG "\x02\x01")) {
    return make_error(ErrorKind::unsupported, "the binary is not a 64-bit ELF file");
  }
  const auto header = OCLZE_TRY(read_at<Elf64_Ehdr>(file, 0));
  // The first section's header has the numbers that are too large for the file's.
  const auto first = OCLZE_TRY(read_at<Elf64_Shdr>(file, header.e_shoff));
  const std::uint32_t count =
      header.e_shnum != 0 ? header.e_shnum : static_cast<std::uint32_t>(first.sh_size);
  const auto table = OCLZE_TRY(slice(file, header.e_shoff, count * sizeof(Elf64_Shdr)));
  const auto names_header = OCLZE_TRY(
      section_header(table, header.e_shstrndx != SHN_XINDEX ? header.e_shstrndx : first.sh_link));
  const auto names = as_text(OCLZE_TRY(contents(file, names_header)));

  Elf elf{.type = header.e_type};
  for (std::uint64_t i = 0; i < count; ++i) {
    const auto section = OCLZE_TRY(section_header(table, i));
    const auto bytes = OCLZE_TRY(contents(file, section));
    OCLZE_TRY(slice(names, section.sh_name, 1));
    const std::string_view rest = names.substr(section.sh_name);
    elf.sections.push_back({rest.substr(0, rest.find('\0')), section, bytes});
  }
  return elf;
}

}  // namespace oclze::binary
