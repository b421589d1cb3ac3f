#pragma once

#include "replay/trial.hpp"

namespace oclze::tune {

/// A macro, and the values that the user wants tried.
struct Definition {
  std::string macro;
  std::vector<std::string> values;
};

/// What the user allows a search beyond the safe choices.
struct Allowances {
  std::vector<Definition> definitions;
  bool any_local = false;
  bool fast_math = false;
};

/// Takes "TILE=8,16,32".
Result<Definition> parse_definition(std::string_view text);

/// Build options of which at most one is added.
struct Choice {
  std::vector<std::string> options;
  /// They may change how the result is rounded.
  bool changes_arithmetic = false;
};

/// Gives the choices of build options that the device and the user offer. A SIMD width is a size of
/// sub-groups, so it needs `may_regroup`.
std::vector<Choice> option_choices(const capture::Launch& launch,
                                   const replay::Circumstances& circumstances,
                                   const KernelResources& resources, const Allowances& allowances,
                                   bool may_regroup);

/// Gives the local sizes that divide the launch, without its own, and with the likeliest first.
std::vector<std::optional<Range>> local_sizes(const capture::Launch& launch,
                                              const replay::Circumstances& circumstances);

}  // namespace oclze::tune
