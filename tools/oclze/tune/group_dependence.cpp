#include "tune/group_dependence.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "binary/spirv_reach.hpp"
#include "tune/source_reach.hpp"

namespace oclze::tune {
namespace {

constexpr std::array group_words{"get_local_id",
                                 "get_local_size",
                                 "get_local_linear_id",
                                 "get_enqueued_local_size",
                                 "get_group_id",
                                 "get_num_groups",
                                 "barrier",
                                 "mem_fence",
                                 "read_mem_fence",
                                 "write_mem_fence",
                                 "local",
                                 "__local",
                                 "asm",
                                 "__asm",
                                 "__asm__",
                                 "enqueue_kernel"};

/// These parts are in the names of the other group functions, and of compilers' own built-ins.
constexpr std::array group_parts{"work_group", "sub_group", "__builtin_IB_",
                                 "__nvvm",     "__spirv",   "__builtin_amdgcn",
                                 "intel_get_", "_local_id", "_group_id"};

std::optional<std::string> source_dependence(const capture::Launch& launch,
                                             std::string_view options) {
  const SourceReach reach(launch.program, options, launch.kernel);
  if (!reach.is_complete()) return "it has a digraph, or includes a header that is not certain";
  for (const char* word : group_words) {
    if (reach.may_use(word)) return fmt::format("it uses {}", word);
  }
  for (const std::string& word : reach.identifiers()) {
    // The order of atomics follows from how the work-items are scheduled.
    if (word.starts_with("atom_") || word.starts_with("atomic_") ||
        std::ranges::any_of(group_parts, [&](const char* part) { return contains(word, part); }))
      return fmt::format("it uses {}", word);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> group_dependence(const capture::Launch& launch,
                                            std::string_view options) {
  const auto& units = launch.program.units;
  if (std::ranges::count(launch.arguments, capture::Argument::Kind::local,
                         &capture::Argument::kind) > 0)
    return "it takes local memory";
  if (launch.is_cooperative) return "it is launched cooperatively";
  if (std::ranges::count(units, InputKind::source, &capture::Unit::kind) == std::ssize(units))
    return source_dependence(launch, options);
  for (const capture::Unit& unit : units) {
    if (unit.kind == InputKind::spirv &&
        !binary::spirv_reach(unit.code.bytes, launch.kernel).depends_on_group)
      return std::nullopt;
  }
  return units.front().kind == InputKind::binary
             ? "it was loaded as a binary, which cannot be read"
             : "its SPIR-V uses its work-group, an atomic, or a function from elsewhere";
}

}  // namespace oclze::tune
