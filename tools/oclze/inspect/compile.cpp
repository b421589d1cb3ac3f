#include "inspect/compile.hpp"

#include <algorithm>
#include <set>

#include "base/build_options.hpp"
#include "base/error.hpp"
#include "base/program_input.hpp"
#include "base/text.hpp"
#include "binary/spirv_module.hpp"
#include "dump/layout.hpp"
#include "inspect/formats.hpp"
#include "recipe/memory_headers.hpp"

namespace oclze::inspect {
namespace {

Result<Kernels> kernels_for(const std::string& gpu, const std::vector<ocloc::Unit>& units,
                            const std::string& options, const ocloc::Flags& flags) {
  const std::string binary = OCLZE_TRY(ocloc::build(units, options, gpu, flags));
  Kernels kernels = OCLZE_TRY(read_binary(binary));
  // An old binary names only its family.
  for (Kernel& kernel : kernels) kernel.set_platform(platform_named(gpu));
  return kernels;
}

/// Gives a dumped source with its headers put in, and with #line directives that name them all.
Result<std::string> in_one_text(const ocloc::Unit& unit, const std::string& name,
                                const Origin& origin) {
  SourceHeaders headers;
  std::set<fs::path> names;
  for (const IncludedFile& header : origin.headers) {
    if (names.insert(fs::path(header.name).lexically_normal()).second)
      headers.push_back({header.name, header.text});
  }
  return with_headers(fmt::format("#line 1 \"{}\"\n{}", name, source_text(unit.code)), headers,
                      unit.options);
}

/// Full debug information changes the code, so it stays only where the kernel was built with it.
std::string with_line_tables(const std::string& options) {
  return std::ranges::count(split_options(options), "-g") > 0 ? options
                                                              : options + " -gline-tables-only";
}

/// Gives a file of a line table the name by which the user or the dump knows it.
std::string known_name(const std::string& file, const LineTable& table, const ocloc::Unit& unit) {
  const std::string link = fmt::format("/{}/", ocloc::source_link);
  if (const auto at = file.find(link); at != std::string::npos)
    return (unit.path.parent_path() / file.substr(at + link.size())).lexically_normal();
  const bool is_below = unit.is_source && file.starts_with(table.folder + '/');
  return fs::path(is_below ? file.substr(table.folder.size() + 1) : file).lexically_normal();
}

}  // namespace

Result<Kernels> compile(Origin origin, std::uint64_t source_hash) {
  const auto shared = std::make_shared<const Origin>(std::move(origin));
  const std::string& target = shared->gpu_names.at(0);
  Kernels kernels = OCLZE_TRY(kernels_for(target, shared->units, shared->options, {}));
  for (Kernel& kernel : kernels) {
    kernel.target = target;
    kernel.options = shared->options;
    kernel.source = source_hash;
    kernel.origin = shared;
  }
  return kernels;
}

bool can_have_lines(const Origin& origin) {
  return std::ranges::any_of(origin.units, [](const ocloc::Unit& unit) {
    if (unit.is_source) return true;
    const binary::SpirvModule module(unit.code);
    return std::ranges::count(module.instructions(), binary::SpirvOp::line,
                              &binary::SpirvInstruction::op) > 0;
  });
}

std::vector<ocloc::Flags> flags_to_try(const Kernel& kernel) {
  if (!kernel.is_dumped || !kernel.binary) return {{}};
  // The driver tells the compiler a little more than ocloc does. A zebin shows what it chose.
  const auto elf = binary::read_elf(*kernel.binary);
  const binary::Section* info = elf ? elf->find(".ze_info") : nullptr;
  const std::string_view description = info != nullptr ? as_text(info->bytes) : "";
  std::string internal = "-fpreserve-vec3-type";
  if (contains(description, "has_4gb_buffers: true"))
    internal += " -cl-intel-greater-than-4GB-buffer-required";
  std::vector<ocloc::Flags> tries{{"-internal_options", internal}};
  // Whether the driver emulates division depends on the chip's revision.
  if (kernel.platform == platform_named("tgllp"))
    tries.insert(tries.begin(),
                 {"-internal_options", internal + " -cl-intel-force-emu-sp-int32divrem"});
  if (contains(description, " stateful\n") && !contains(description, " bindless\n")) {
    tries.insert(tries.begin(), tries.front());
    tries.front().insert(tries.front().end(), {"-stateful_address_mode", "bindful"});
  }
  return tries;
}

Result<LinedBuild> compile_with_lines(const Origin& origin, const std::string& gpu,
                                      const ocloc::Flags& flags) {
  LinedBuild build;
  auto units = origin.units;
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (units[i].is_source && units[i].path.empty()) {
      const std::string name = i == 0 ? dump::layout::input(InputKind::source)
                                      : dump::layout::linked_input(i, InputKind::source);
      units[i].code = OCLZE_TRY(in_one_text(units[i], name, origin));
      build.texts.add("", units[i].code);
    }
    units[i].options = with_line_tables(units[i].options);
  }
  auto kernels = kernels_for(gpu, units, with_line_tables(origin.options), flags);
  if (!kernels) return in_context("cannot compile again with line tables", kernels.error());
  build.kernels = *std::move(kernels);
  if (!build.kernels.empty() && build.kernels[0].binary)
    build.tables = OCLZE_TRY(read_line_tables(*build.kernels[0].binary));
  for (auto& [kernel, table] : build.tables) {
    for (auto& [offset, place] : table.places) place.file = known_name(place.file, table, units[0]);
  }
  return build;
}

}  // namespace oclze::inspect
