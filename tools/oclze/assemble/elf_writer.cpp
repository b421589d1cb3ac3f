#include "assemble/elf_writer.hpp"

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "binary/elf_tables.hpp"
#include "binary/intel.hpp"
#include "binary/reader.hpp"

namespace oclze::assemble {
namespace {

bool is_outdated(const binary::Section& section) {
  constexpr std::uint32_t source_section = 0xFF000000;
  constexpr std::uint32_t bitcode_section = 0xFF000003;
  const std::uint32_t type = section.header.sh_type;
  return type == binary::spirv_section || type == source_section || type == bitcode_section ||
         type == binary::device_debug_section || section.name.starts_with(".debug_") ||
         (has_relocations(section) && contains(section.name, ".debug_")) ||
         section.name.starts_with(".visaasm") || section.name.starts_with(".gtpin_info");
}

}  // namespace

Result<std::string> write_elf(ByteView file, const binary::Elf& elf, const NewSections& changed) {
  constexpr std::uint64_t alignment = 64;
  auto header = OCLZE_TRY(binary::read_at<Elf64_Ehdr>(file, 0));
  if (header.e_phnum != 0) {
    return make_error(ErrorKind::unsupported,
                      "the binary has been linked to fixed addresses, so its code cannot move");
  }
  std::string written(sizeof header, '\0');
  std::string table;
  for (std::size_t i = 0; i < elf.sections.size(); ++i) {
    const binary::Section& section = elf.sections[i];
    Elf64_Shdr entry = section.header;
    if (entry.sh_type != SHT_NULL && entry.sh_type != SHT_NOBITS) {
      const auto found = changed.find(i);
      const std::string_view contents = found != changed.end() ? std::string_view(found->second)
                                        : is_outdated(section) ? ""
                                                               : as_text(section.bytes);
      entry.sh_offset = written.size();
      entry.sh_size = contents.size();
      written += contents;
      written.resize(divide_up(written.size(), alignment) * alignment);
    }
    table += bytes_of(entry);
  }
  header.e_shoff = written.size();
  return written.replace(0, sizeof header, bytes_of(header)) + table;
}

}  // namespace oclze::assemble
