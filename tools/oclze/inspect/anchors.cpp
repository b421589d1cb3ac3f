#include "inspect/anchors.hpp"

#include "base/error.hpp"
#include "binary/elf_tables.hpp"

namespace oclze::inspect {

void Anchors::add_thread_start(std::uint64_t offset, std::string_view name) {
  constexpr std::string_view needless = "offset_to_";
  if (name.starts_with(needless)) name.remove_prefix(needless.size());
  if (offset == 0) return;
  Entry& entry = entries[offset];
  if (!entry.starts_threads) entry = {fmt::format("L_{}", name), true};
}

void Anchors::add_symbol(std::uint64_t offset, std::string_view name) {
  if (offset == 0) return;
  entries.try_emplace(offset, Entry{name == "_entry" ? std::string(entry_label)
                                                     : fmt::format("L_function_{}", offset)});
}

void Anchors::add_relocation(std::uint64_t offset, std::uint32_t type, std::string_view symbol) {
  enum Type { whole_address = 1, short_address = 7 };
  const std::uint32_t size = type == whole_address ? 8 : type == short_address ? 2 : 4;
  relocations.push_back({offset, size, std::string(symbol)});
}

Result<std::map<std::string_view, Anchors>> anchors_in(const binary::Elf& zebin) {
  std::map<std::string_view, Anchors> found;
  const auto anchors_of = [&](std::size_t index) {
    const bool is_code =
        index < zebin.sections.size() && zebin.sections[index].name.starts_with(".text.");
    return is_code ? &found[zebin.sections[index].name] : nullptr;
  };
  const binary::Section* table = zebin.find(".symtab");
  if (table == nullptr) return found;
  const auto symbols = OCLZE_TRY(
      binary::read_symbols(zebin, static_cast<std::size_t>(table - zebin.sections.data())));
  for (const binary::Symbol& symbol : symbols) {
    if (Anchors* anchors = anchors_of(symbol.entry.st_shndx))
      anchors->add_symbol(symbol.entry.st_value, symbol.name);
  }
  for (const binary::Section& section : zebin.sections) {
    Anchors* anchors = has_relocations(section) ? anchors_of(section.header.sh_info) : nullptr;
    if (anchors == nullptr) continue;
    const auto relocations = OCLZE_TRY(read_relocations(section));
    for (const Elf64_Rela& each : relocations) {
      const std::size_t symbol = ELF64_R_SYM(each.r_info);
      anchors->add_relocation(each.r_offset, ELF64_R_TYPE(each.r_info),
                              symbol < symbols.size() ? symbols[symbol].name : "");
    }
  }
  return found;
}

}  // namespace oclze::inspect
