#pragma once

#include "diff/code.hpp"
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
  /// It is set if both sides have times.
  std::optional<TimeChange> time;
  /// True if both sides have code, and it differs.
  bool has_other_code = false;
  std::vector<MixChange> mix;
  /// The lines of assembly that differ, if they were asked for.
  std::optional<std::string> assembly;

  const Kernel& either() const { return after ? *after : *before; }
  /// Names what differs: "target", "options", "source", the key of a figure, or "code" if
  /// nothing else shows that the code differs. A fact that only
  /// one side knows is not a difference.
  std::vector<std::string_view> changes() const;
  /// Gives "added", "removed", "changed" or "unchanged".
  std::string_view status() const;
};

/// Pairs kernels of one name: first those that agree in target, device and options, then the
/// nearest. Their order plays no part.
std::vector<Pair> match(Kernels before, Kernels after);

/// The device time of a kernel, a kind of transfer or another command, with cold launches.
struct TotalChange {
  std::string name;
  std::uint64_t old_ns = 0;
  std::uint64_t new_ns = 0;
  std::uint64_t old_calls = 0;
  std::uint64_t new_calls = 0;

  double change_ns() const { return static_cast<double>(new_ns) - static_cast<double>(old_ns); }
  /// It requires an old time.
  double percent() const { return 100 * change_ns() / static_cast<double>(old_ns); }
};

struct Diff {
  std::vector<Pair> kernels;
  /// The whole run's device time, if both sides have one, and its parts with the largest change
  /// first.
  std::optional<TotalChange> total;
  std::vector<TotalChange> parts;
  /// The part of the old total that went to cold launches, and that the new run did not have. It
  /// must not hide a slowdown.
  std::uint64_t old_warm_up_ns = 0;
  /// The ways in which the new run is not whole.
  std::vector<std::string> faults;
  /// Automatic sampling passed over some of the new run's commands.
  bool was_sampled_automatically = false;
  std::vector<std::string> notes;
  /// Part of an input could not be read.
  bool incomplete = false;
  bool more_builds_fail = false;
};

Result<Diff> compare(const fs::path& before, const fs::path& after, const inspect::Request& request,
                     bool with_assembly = false);

struct Gates {
  bool spills = false;
  std::optional<double> time_percent;
  std::optional<double> total_percent;

  /// Takes "spills", "time:PERCENT" or "total:PERCENT".
  Result<void> add(std::string_view text);
  /// Says what tripped each gate. One that has nothing to go by is tripped.
  std::vector<std::string> check(Diff& diff) const;
};

std::string diff_text(const Diff& diff);
std::string diff_json(const Diff& diff, const std::vector<std::string>& tripped);

}  // namespace oclze::diff
