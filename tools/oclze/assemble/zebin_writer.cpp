#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "assemble/elf_writer.hpp"
#include "assemble/writers.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "binary/elf_tables.hpp"

namespace oclze::assemble {
namespace {

std::string moved_symbols(const std::vector<binary::Symbol>& symbols, std::size_t code,
                          const Placement& placement) {
  std::string table;
  for (const binary::Symbol& symbol : symbols) {
    Elf64_Sym entry = symbol.entry;
    if (entry.st_shndx == code) {
      const std::uint64_t end = placement.moved(entry.st_value + entry.st_size);
      entry.st_value = placement.moved(entry.st_value);
      entry.st_size = end - std::min(end, entry.st_value);
    }
    table += bytes_of(entry);
  }
  return table;
}

/// Changes the numbers where they stand, since the driver reads only the compiler's own layout of
/// YAML.
std::string moved_description(std::string text, std::string_view kernel,
                              const Placement& placement) {
  std::map<std::size_t, std::pair<std::size_t, std::uint64_t>, std::greater<>> numbers;
  const YAML::Node description = YAML::Load(text.substr(0, text.find('\0')));
  for (const YAML::Node& entry : description["kernels"]) {
    if (entry["name"].Scalar() != kernel) continue;
    for (const char* key : inspect::thread_start_keys) {
      if (const YAML::Node value = entry["execution_env"][key])
        numbers[static_cast<std::size_t>(value.Mark().pos)] = {value.Scalar().size(),
                                                               value.as<std::uint32_t>()};
    }
  }
  for (const auto& [at, number] : numbers)
    text.replace(std::min(at, text.size()), number.first,
                 std::to_string(placement.moved(number.second)));
  return text;
}

Result<void> move_relocations(const binary::Elf& elf, const std::vector<binary::Symbol>& symbols,
                              std::size_t code, const Placement& placement, NewSections& changed) {
  std::size_t next = 0;
  for (std::size_t i = 0; i < elf.sections.size(); ++i) {
    const binary::Section& section = elf.sections[i];
    if (!has_relocations(section) || contains(section.name, ".debug_")) continue;
    const std::size_t size =
        section.header.sh_type == SHT_REL ? sizeof(Elf64_Rel) : sizeof(Elf64_Rela);
    auto relocations = OCLZE_TRY(read_relocations(section));
    for (Elf64_Rela& each : relocations) {
      const std::size_t symbol = ELF64_R_SYM(each.r_info);
      if (each.r_addend != 0 && symbol < symbols.size() && symbols[symbol].entry.st_shndx == code) {
        return make_error(ErrorKind::unsupported,
                          "{} points into the middle of the kernel's code, and cannot be moved",
                          section.name);
      }
      if (section.header.sh_info != code) continue;
      std::string& entries = changed[i];
      for (const std::uint64_t offset : placement.relocations.at(next)) {
        each.r_offset = offset;
        entries += bytes_of(each).substr(0, size);
      }
      ++next;
    }
  }
  return {};
}

}  // namespace

Result<std::string> write_zebin(ByteView file, std::string_view kernel,
                                const Placement& placement) {
  const auto elf = OCLZE_TRY(binary::read_elf(file));
  const auto index_of = [&](const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(elf.sections, name, &binary::Section::name) -
                                    elf.sections.begin());
  };
  const std::size_t code = index_of(fmt::format(".text.{}", kernel));
  const std::size_t info = index_of(".ze_info");
  NewSections changed{{code, placement.padded_code()},
                      {info, moved_description(std::string(as_text(elf.sections.at(info).bytes)),
                                               kernel, placement)}};
  if (const std::size_t table = index_of(".symtab"); table < elf.sections.size()) {
    const auto symbols = OCLZE_TRY(binary::read_symbols(elf, table));
    changed[table] = moved_symbols(symbols, code, placement);
    OCLZE_TRY(move_relocations(elf, symbols, code, placement, changed));
  }
  return write_elf(file, elf, changed);
}

}  // namespace oclze::assemble
