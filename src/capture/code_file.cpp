#include "capture/code_file.hpp"

#include <algorithm>

#include "base/build_options.hpp"
#include "base/error.hpp"
#include "base/includes.hpp"
#include "base/program_input.hpp"
#include "base/text.hpp"

namespace oclze::capture {
namespace {

InputKind kind_of(std::string_view bytes) {
  if (bytes.starts_with("\x03\x02\x23\x07")) return InputKind::spirv;
  // NVIDIA's binaries are PTX, which is text. A source in UTF-16 has NULs, and is refused later.
  const bool is_ptx = contains(bytes, "\n.version ") && contains(bytes, "\n.target sm_");
  const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  const bool has_nul = source_text(bytes).find('\0') != std::string_view::npos;
  return is_ptx || (has_nul && !is_utf16) ? InputKind::binary : InputKind::source;
}

}  // namespace

Result<Unit> read_code_file(const fs::path& path, std::string_view options) {
  constexpr std::size_t largest = std::size_t{1} << 30;
  std::string bytes = OCLZE_TRY(read_file(path, largest));
  Unit unit{kind_of(bytes)};
  if (auto checked = check_input({unit.kind, bytes}); !checked)
    return in_context(path.native(), std::move(checked).error());
  if (unit.kind == InputKind::source) {
    bytes = std::string(source_text(bytes));
    for (IncludedFile& header :
         gather_includes(bytes, options, {}, fs::absolute(path).parent_path())) {
      if (std::ranges::count(unit.headers, header.name, &Header::name) == 0)
        unit.headers.push_back({std::move(header.name), {std::move(header.text)}});
    }
  }
  unit.code.bytes = std::move(bytes);
  return unit;
}

Program with_code(Program program, std::string_view kernel, Unit code) {
  const auto found = std::ranges::find_if(
      program.units, [&](const Unit& unit) { return contains(unit.code.bytes, kernel); });
  if (program.units.empty()) return {{std::move(code)}};
  Unit& old = found != program.units.end() ? *found : program.units.front();
  code.options = old.options;
  if (code.kind == old.kind) {
    code.constants = old.constants;
    for (Header& header : old.headers) {
      if (std::ranges::count(code.headers, header.name, &Header::name) == 0)
        code.headers.push_back(std::move(header));
    }
  }
  if (code.kind == InputKind::binary) return {{std::move(code)}};
  old = std::move(code);
  return program;
}

BuildRecipe recipe_in_memory(const Program& program) {
  BuildRecipe recipe;
  for (const Unit& unit : program.units) {
    BuildUnit& built = recipe.units.emplace_back(
        BuildUnit{unit.kind, unit.code.bytes, unit.options, {}, unit.constants});
    for (const Header& header : unit.headers)
      built.headers.push_back({header.name, header.text.bytes});
  }
  recipe.link_options = program.link_options;
  return recipe;
}

Program with_options(Program program, std::string_view added) {
  for (Unit& unit : program.units) unit.options = oclze::with_options(unit.options, added);
  return program;
}

}  // namespace oclze::capture
