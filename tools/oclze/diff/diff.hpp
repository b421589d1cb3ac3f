#pragma once

#include "diff/timing.hpp"
#include "inspect/figures.hpp"
#include "inspect/inspect.hpp"

namespace oclze::diff {

using inspect::Figure;
using inspect::figures;
using inspect::Kernel;
using inspect::Kernels;

/// A kernel before and after. One that was added or removed has only one of them.
struct Pair {
  std::optional<Kernel> before;
  std::optional<Kernel> after;

  const Kernel& either() const { return after ? *after : *before; }
  /// Names what differs: "target", "options", "source", or the key of a figure. A fact that only
  /// one side knows is not a difference.
  std::vector<std::string_view> changes() const;
  /// Gives "added", "removed", "changed" or "unchanged".
  std::string_view status() const;
};

/// Pairs kernels of one name: first those that agree in target and options, then the nearest.
/// Their order plays no part.
std::vector<Pair> match(Kernels before, Kernels after);

struct Diff {
  std::vector<Pair> kernels;
  /// Maps the symbol of each kernel that was timed on both sides to its change.
  std::map<std::string, TimeChange> times;
  std::vector<std::string> notes;
  /// Part of an input could not be read.
  bool incomplete = false;
  bool more_builds_fail = false;
};

Result<Diff> compare(const fs::path& before, const fs::path& after,
                     const inspect::Request& request);

struct Gates {
  bool spills = false;
  std::optional<double> time_percent;

  /// Takes "spills" or "time:PERCENT".
  Result<void> add(std::string_view text);
  /// Says what tripped each gate. Notes a gate that has nothing to go by.
  std::vector<std::string> check(Diff& diff) const;
};

std::string diff_text(const Diff& diff);
std::string diff_json(const Diff& diff, const std::vector<std::string>& tripped);

}  // namespace oclze::diff
