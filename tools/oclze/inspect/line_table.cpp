#include "inspect/line_table.hpp"
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <libelf.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "binary/elf_tables.hpp"
#include "binary/intel.hpp"
#include "binary/reader.hpp"

namespace oclze::inspect {
namespace {

struct CompileUnit {
  /// Where the unit ends in .debug_info.
  std::uint64_t end = 0;
  LineTable table;
};

Error damaged_dwarf() {
  return make_error(ErrorKind::invalid_argument, "the binary's line tables are damaged: {}",
                    dwarf_errmsg(-1));
}

Result<LineTable> table_of_unit(Dwarf_Die& unit) {
  LineTable table;
  Dwarf_Attribute attribute{};
  if (const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute)))
    table.folder = folder;
  if (dwarf_hasattr(&unit, DW_AT_stmt_list) == 0) return table;
  Dwarf_Lines* rows = nullptr;
  std::size_t count = 0;
  if (dwarf_getsrclines(&unit, &rows, &count) != 0) return damaged_dwarf();
  for (std::size_t i = 0; i < count; ++i) {
    Dwarf_Line* row = dwarf_onesrcline(rows, i);
    Dwarf_Addr offset = 0;
    int line = 0;
    bool is_end = false;
    const char* file = dwarf_linesrc(row, nullptr, nullptr);
    dwarf_lineaddr(row, &offset);
    dwarf_lineno(row, &line);
    dwarf_lineendsequence(row, &is_end);
    if (is_end) {
      table.places.try_emplace(offset);
    } else if (file == nullptr || line <= 0) {
      table.places[offset] = {};
    } else {
      table.places[offset] = {file, static_cast<std::uint32_t>(line)};
    }
  }
  return table;
}

/// libelf wants memory that it may write to.
Result<std::vector<CompileUnit>> read_units(std::string elf_file) {
  [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_memory(elf_file.data(), elf_file.size()),
                                                elf_end);
  const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf(
      elf ? dwarf_begin_elf(elf.get(), DWARF_C_READ, nullptr) : nullptr, dwarf_end);
  if (!dwarf) return damaged_dwarf();
  std::vector<CompileUnit> units;
  for (Dwarf_Off offset = 0;;) {
    Dwarf_Off next = 0;
    std::size_t header_size = 0;
    const int status =
        dwarf_nextcu(dwarf.get(), offset, &next, &header_size, nullptr, nullptr, nullptr);
    if (status > 0) return units;
    Dwarf_Die unit{};
    if (status < 0 || dwarf_offdie(dwarf.get(), offset + header_size, &unit) == nullptr)
      return damaged_dwarf();
    LineTable table = OCLZE_TRY(table_of_unit(unit));
    units.push_back({next, std::move(table)});
    offset = next;
  }
}

/// Applies the relocations of the debug sections, which libdw does not know for a GPU. Each
/// kernel's code then starts at address 0. Gives the kernel that each relocation in .debug_info
/// names.
Result<std::map<std::uint64_t, std::string>> relocate_debug_data(const binary::Elf& elf,
                                                                 std::string& copy) {
  constexpr std::string_view code_prefix = ".text.";
  constexpr std::uint32_t whole_address = 1;
  std::map<std::uint64_t, std::string> named;
  for (const std::string_view name : {".debug_info", ".debug_line"}) {
    const binary::Section* target = elf.find(name);
    const binary::Section* list = elf.find(fmt::format(".rela{}", name));
    if (target == nullptr || list == nullptr || target->bytes.empty()) continue;
    const auto symbols = OCLZE_TRY(binary::read_symbols(elf, list->header.sh_link));
    const auto relocations = OCLZE_TRY(binary::read_relocations(*list));
    for (const Elf64_Rela& each : relocations) {
      const std::size_t size = ELF64_R_TYPE(each.r_info) == whole_address ? 8 : 4;
      OCLZE_TRY(binary::slice(target->bytes, each.r_offset, size));
      std::memcpy(&copy[target->header.sh_offset + each.r_offset], &each.r_addend, size);
      const std::size_t symbol = ELF64_R_SYM(each.r_info);
      if (name == ".debug_info" && symbol < symbols.size() &&
          symbols[symbol].name.starts_with(code_prefix))
        named[each.r_offset] = symbols[symbol].name.substr(code_prefix.size());
    }
  }
  return named;
}

/// A zebin has a unit for each kernel. One whose relocations name none goes by its place in order.
Result<LineTables> tables_in_zebin(ByteView file, const binary::Elf& elf) {
  LineTables tables;
  const binary::Section* lines = elf.find(".debug_line");
  if (lines == nullptr || lines->bytes.empty()) return tables;
  std::string copy(as_text(file));
  const auto named = OCLZE_TRY(relocate_debug_data(elf, copy));
  auto units = OCLZE_TRY(read_units(std::move(copy)));
  std::vector<std::string_view> in_order;
  for (const binary::Section& section : elf.sections) {
    if (section.name.starts_with(".text.")) in_order.push_back(section.name.substr(6));
  }
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto first = named.lower_bound(i == 0 ? 0 : units[i - 1].end);
    if (first != named.end() && first->first < units[i].end) {
      tables[first->second] = std::move(units[i].table);
    } else if (in_order.size() == units.size()) {
      tables[std::string(in_order[i])] = std::move(units[i].table);
    }
  }
  return tables;
}

/// The older format has an ELF file for each kernel, between its name and data that is of no use
/// here.
Result<LineTables> tables_in_debug_section(ByteView section) {
  struct Sizes {
    std::uint32_t name, elf, rest;
  };
  constexpr std::uint64_t count_offset = 24;
  const auto count = OCLZE_TRY(binary::read_at<std::uint32_t>(section, count_offset));
  LineTables tables;
  std::uint64_t offset = count_offset + sizeof count;
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto sizes = OCLZE_TRY(binary::read_at<Sizes>(section, offset));
    offset += sizeof sizes;
    const ByteView name = OCLZE_TRY(binary::slice(section, offset, sizes.name));
    offset += (std::uint64_t{sizes.name} + 3) / 4 * 4;
    const ByteView elf = OCLZE_TRY(binary::slice(section, offset, sizes.elf));
    offset += std::uint64_t{sizes.elf} + sizes.rest;
    if (elf.empty()) continue;
    auto units = OCLZE_TRY(read_units(std::string(as_text(elf))));
    if (!units.empty())
      tables[std::string(as_text(name).substr(0, as_text(name).find('\0')))] =
          std::move(units[0].table);
  }
  return tables;
}

}  // namespace

Result<LineTables> read_line_tables(ByteView file) {
  if (as_text(file).starts_with(binary::patch_token_magic)) return LineTables();
  const auto elf = OCLZE_TRY(binary::read_elf(file));
  if (binary::is_zebin(file)) return tables_in_zebin(file, elf);
  for (const binary::Section& section : elf.sections) {
    if (section.header.sh_type == binary::device_debug_section && !section.bytes.empty())
      return tables_in_debug_section(section.bytes);
  }
  return LineTables();
}

}  // namespace oclze::inspect
