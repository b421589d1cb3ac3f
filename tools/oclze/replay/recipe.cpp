#include "replay/recipe.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/build_options.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "capture/code_file.hpp"
#include "capture/folder.hpp"

namespace oclze::replay {
namespace {

/// Has the compiler find the headers in the capture, where it can. That keeps an include by a
/// macro.
void use_folder(const capture::Unit& unit, std::size_t index, BuildUnit& built) {
  const auto is_in_folder = [](const capture::Header& header) {
    return !header.text.file.empty() && capture::fits_include_folder(header.name);
  };
  Hasher texts;
  for (const capture::Header& header : unit.headers) texts.add(header.text.bytes);
  // NVIDIA's driver keeps its builds under their source and options, whatever the headers say.
  if (std::ranges::any_of(unit.headers, is_in_folder)) {
    built.options = fmt::format("-I {} -DOCLZE_HEADERS_{} {}", capture::include_folder(index),
                                texts.hex(), unit.options);
  }
  if (std::ranges::all_of(unit.headers, is_in_folder)) built.headers.clear();
}

std::string without_foreign(const std::string& options, const DeviceInfo& device) {
  constexpr std::uint32_t nvidia = 0x10DE;
  const bool is_intel_gpu = device.intel && device.type == DeviceType::gpu;
  auto pieces = split_options(options);
  std::erase_if(pieces, [&](const std::string& piece) {
    if (piece.starts_with("-cl-nv-")) return device.vendor_id != nvidia;
    if (piece.starts_with("-ze-")) return device.api != Api::level_zero;
    return (piece.starts_with("-cl-intel-") || piece.starts_with("-igc_opts")) && !is_intel_gpu;
  });
  return join(pieces, " ");
}

}  // namespace

BuildRecipe recipe_of(const capture::Program& program) {
  BuildRecipe recipe = capture::recipe_in_memory(program);
  for (std::size_t i = 0; i < program.units.size(); ++i)
    use_folder(program.units[i], i, recipe.units[i]);
  return recipe;
}

BuildRecipe recipe_for(const DeviceInfo& device, const capture::Device& captured,
                       const capture::Program& program) {
  BuildRecipe recipe = recipe_of(program);
  const bool has_moved = device.platform != captured.platform || device.api != captured.api;
  for (BuildUnit& unit : recipe.units) {
    if (has_moved) unit.options = without_foreign(unit.options, device);
    if (unit.kind == InputKind::source && device.api == Api::opencl)
      unit.options = with_options(unit.options, "-cl-kernel-arg-info");
  }
  if (has_moved && recipe.link_options)
    recipe.link_options = without_foreign(*recipe.link_options, device);
  return recipe;
}

}  // namespace oclze::replay
