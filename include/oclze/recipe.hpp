#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/specialization.hpp>

namespace oclze {

/// A header that is in memory. A source includes it by this name, with quotes or angle brackets.
struct SourceHeader {
  std::string_view name;
  std::string_view text;
};

using SourceHeaders = std::vector<SourceHeader>;

enum class InputKind { source, spirv, binary };

/// One input of a build, and how to compile it. It views its code and its headers, which must last
/// until the build returns.
struct BuildUnit {
  InputKind kind{};
  ByteView code;
  std::string options;
  SourceHeaders headers;
  SpecializationConstants constants;
};

/// OpenCL C in UTF-8, with or without a byte-order mark.
inline BuildUnit from_source(std::string_view source, std::string_view options = {},
                             SourceHeaders headers = {}) {
  return {InputKind::source, source, std::string(options), std::move(headers), {}};
}

inline BuildUnit from_spirv(ByteView spirv, std::string_view options = {},
                            SpecializationConstants constants = {}) {
  return {InputKind::spirv, spirv, std::string(options), {}, std::move(constants)};
}

/// What `program_binary` returned.
inline BuildUnit from_binary(ByteView binary, std::string_view options = {}) {
  return {InputKind::binary, binary, std::string(options), {}, {}};
}

/// All that decides a program: one unit to build, or several to compile and link.
struct BuildRecipe {
  BuildRecipe() = default;
  BuildRecipe(BuildUnit unit) { units.push_back(std::move(unit)); }

  std::vector<BuildUnit> units;
  /// Has no value for a plain build, which has one unit. Even "" asks for a link.
  std::optional<std::string> link_options;
};

/// Compiles each unit with its own options, and links them into one program.
inline BuildRecipe linked(std::vector<BuildUnit> units, std::string_view link_options = {}) {
  BuildRecipe recipe;
  recipe.units = std::move(units);
  recipe.link_options = link_options;
  return recipe;
}

}  // namespace oclze
