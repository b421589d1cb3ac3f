#include "sycl/addresses.hpp"

#include "base/text.hpp"
#include "binary/elf_tables.hpp"
#include "binary/reader.hpp"

namespace oclze::sycl {
namespace {

bool is_data(const binary::Section& section) {
  return (section.header.sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) == SHF_ALLOC &&
         section.header.sh_type == SHT_PROGBITS && !section.bytes.empty();
}

}  // namespace

Result<Addresses> Addresses::of(const binary::Elf& elf) {
  // An object file has no addresses yet, so each section gets its place in the file.
  const bool is_object = elf.type == ET_REL;
  const auto base_of = [&](std::size_t index) {
    return is_object && index < elf.sections.size() ? elf.sections[index].header.sh_offset : 0;
  };
  Addresses addresses;
  std::map<std::uint32_t, std::vector<binary::Symbol>> tables;
  for (const binary::Section& section : elf.sections) {
    const Elf64_Shdr& header = section.header;
    if (is_data(section))
      addresses.sections_[is_object ? header.sh_offset : header.sh_addr] = section.bytes;
    const bool applies =
        is_object ? header.sh_info < elf.sections.size() && is_data(elf.sections[header.sh_info])
                  : (header.sh_flags & SHF_ALLOC) != 0;
    if (header.sh_type != SHT_RELA || !applies) continue;
    if (!tables.contains(header.sh_link))
      tables[header.sh_link] = OCLZE_TRY(binary::read_symbols(elf, header.sh_link));
    const auto& symbols = tables[header.sh_link];
    const auto relocations = OCLZE_TRY(binary::read_relocations(section));
    for (const Elf64_Rela& each : relocations) {
      const std::size_t index = ELF64_R_SYM(each.r_info);
      const Elf64_Sym symbol = index < symbols.size() ? symbols[index].entry : Elf64_Sym();
      addresses.relocated_[base_of(header.sh_info) + each.r_offset] =
          base_of(symbol.st_shndx) + symbol.st_value + static_cast<std::uint64_t>(each.r_addend);
    }
  }
  return addresses;
}

Result<ByteView> Addresses::rest_of_section(std::uint64_t address) const {
  if (const auto after = sections_.upper_bound(address); after != sections_.begin()) {
    const auto& [start, contents] = *std::prev(after);
    if (address - start <= contents.size())
      return binary::slice(contents, address - start, contents.size() - (address - start));
  }
  return make_error(ErrorKind::invalid_argument,
                    "the file is damaged: it has no data at address {:#x}", address);
}

Result<ByteView> Addresses::bytes(std::uint64_t first, std::uint64_t end) const {
  const ByteView rest = OCLZE_TRY(rest_of_section(first));
  return binary::slice(rest, 0, end - first);
}

Result<std::uint64_t> Addresses::word(std::uint64_t address) const {
  if (const auto found = relocated_.find(address); found != relocated_.end()) return found->second;
  const ByteView rest = OCLZE_TRY(rest_of_section(address));
  return binary::read_at<std::uint64_t>(rest, 0);
}

Result<std::string_view> Addresses::text_behind(std::uint64_t address) const {
  constexpr std::size_t longest = 1 << 16;
  const std::uint64_t pointer = OCLZE_TRY(word(address));
  if (pointer == 0) return std::string_view();
  const ByteView rest = OCLZE_TRY(rest_of_section(pointer));
  const std::string_view text = as_text(rest).substr(0, longest);
  return text.substr(0, text.find('\0'));
}

}  // namespace oclze::sycl
