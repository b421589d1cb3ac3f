#include "tune/candidates.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/error.hpp"
#include "base/launch_shape.hpp"
#include "base/source_lines.hpp"
#include "base/text.hpp"

namespace oclze::tune {
namespace {

/// Gives the powers of two that divide an axis. If those end early, it gives its other divisors
/// too.
std::vector<std::size_t> sizes_along(std::size_t items, std::uint64_t most) {
  constexpr std::size_t wide_enough = 32;
  std::vector<std::size_t> sizes;
  for (std::size_t size = 1; size <= std::min<std::uint64_t>(items, most); ++size) {
    if (items % size == 0 && (std::has_single_bit(size) || items % wide_enough != 0))
      sizes.push_back(size);
  }
  return sizes;
}

/// Most devices do best with a few hundred work-items, of which many are neighbours along x.
double unlikeliness(const Range& size) {
  const auto bits = [](std::size_t count) { return std::log2(static_cast<double>(count)); };
  return std::abs(bits(size[0] * size[1] * size[2]) - 8) + (0.5 * std::abs(bits(size[0]) - 4.5)) +
         (0.5 * bits(size[2]));
}

}  // namespace

Result<Definition> parse_definition(std::string_view text) {
  const std::string_view plain = trim(trim(text).starts_with("-D") ? trim(text).substr(2) : text);
  const std::size_t sign = std::min(plain.find('='), plain.size());
  Definition definition{std::string(trim(plain.substr(0, sign))),
                        split(plain.substr(sign), "=, \t")};
  if (!definition.values.empty() && !definition.macro.empty() &&
      leading_identifier(definition.macro) == definition.macro)
    return definition;
  return make_error(ErrorKind::invalid_argument,
                    "'{}' is not a macro and its values, such as TILE=8,16,32", text);
}

std::vector<Choice> option_choices(const capture::Launch& launch,
                                   const replay::Circumstances& circumstances,
                                   const KernelResources& resources, const Allowances& allowances,
                                   bool may_regroup) {
  std::vector<Choice> choices;
  const auto& units = launch.program.units;
  if (units.front().kind == InputKind::binary) return choices;
  for (const Definition& definition : allowances.definitions) {
    const std::string& name = definition.macro;
    const auto names_it = [&](const capture::Unit& unit) {
      return unit.kind == InputKind::source &&
             (contains(unit.code.bytes, name) || contains(unit.options, name) ||
              std::ranges::any_of(unit.headers, [&](const auto& header) {
                return contains(header.text.bytes, name);
              }));
    };
    if (std::ranges::none_of(units, names_it)) continue;
    choices.push_back({.changes_arithmetic = true});
    for (const std::string& value : definition.values)
      choices.back().options.push_back(fmt::format("-D{}={}", name, value));
  }
  const bool is_opencl = launch.device.api == Api::opencl;
  if (circumstances.has_large_registers)
    choices.push_back(
        {{is_opencl ? "-cl-intel-256-GRF-per-thread" : "-ze-opt-large-register-file"}});
  if (circumstances.is_intel_gpu && may_regroup) {
    choices.emplace_back();
    for (const std::uint32_t width : circumstances.sub_group_sizes) {
      if (width != resources.simd_width)
        choices.back().options.push_back(fmt::format("-igc_opts 'ForceOCLSIMDWidth={}'", width));
    }
  }
  if (allowances.fast_math && is_opencl)
    choices.push_back({{"-cl-mad-enable", "-cl-fast-relaxed-math"}, true});
  if (allowances.fast_math && !is_opencl) choices.push_back({{"-ze-fast-relaxed-math"}, true});
  return choices;
}

std::vector<std::optional<Range>> local_sizes(const capture::Launch& launch,
                                              const replay::Circumstances& circumstances) {
  constexpr std::size_t most_sizes = 64;
  constexpr std::size_t fewest_items = 8;
  const Range& global = launch.shape.global;
  const auto along = [&](std::size_t axis) {
    const auto& limits = circumstances.max_group_shape;
    return sizes_along(global[axis],
                       axis < limits.size() ? limits[axis] : circumstances.max_group_size);
  };
  std::vector<Range> all;
  for (const std::size_t x : along(0)) {
    for (const std::size_t y : along(1)) {
      for (const std::size_t z : along(2)) {
        const std::size_t items = x * y * z;
        if (items <= circumstances.max_group_size &&
            (items >= fewest_items || global[0] * global[1] * global[2] <= 1024))
          all.push_back(range_of(std::array{x, y, z}.data(), global.dimensions()));
      }
    }
  }
  std::ranges::stable_sort(all, {}, unlikeliness);
  std::vector<std::optional<Range>> sizes;
  if (launch.shape.local && launch.device.api == Api::opencl) sizes.emplace_back();
  for (const Range& size : all) {
    if (size != launch.shape.local && sizes.size() < most_sizes) sizes.emplace_back(size);
  }
  return sizes;
}

}  // namespace oclze::tune
