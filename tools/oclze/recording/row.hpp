#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>

#include <oclze/kernel_stats.hpp>

#include "profile/distribution.hpp"
#include "recording/variant.hpp"

namespace oclze::recording {

/// With five launches a side, the chance that all of one side's are the slower is below 0.4%.
inline constexpr std::uint64_t fewest_to_compare = 5;

/// Says what splits the launches of one variant into several rows.
struct Grouping {
  bool by_shape = false;
  bool by_tile = false;
  /// With `by_shape`, so many shapes have rows of their own. A kernel's cheaper ones share a row.
  std::uint32_t most_shapes = 10'000;
  /// Splits by the local size alone. Its rows have shapes whose global size is one group.
  bool by_group_size = false;
  /// Splits by the amount of work, which is the number of work-items to within 3%, and the other
  /// axes to within a factor of two. Its rows have `warm`.
  bool by_work = false;

  auto operator<=>(const Grouping&) const = default;
};

/// The figures of the launches of one variant, or of the other commands that share a name, and
/// whatever else the grouping asks for.
struct Row {
  trace::Activity activity{};
  /// The demangled name.
  std::string name;
  /// The name as the driver has it.
  std::string symbol;
  /// Null unless the row has one variant of a kernel.
  std::shared_ptr<const Variant> variant;
  /// A row that is rolled up from others has their positions in the summary's `rows`.
  std::vector<std::size_t> parts;
  /// The shape and the tile are set only if the grouping splits by them.
  std::optional<LaunchShape> shape;
  std::optional<std::uint32_t> tile;
  /// The row has all of the shapes that have none of their own.
  bool has_other_shapes = false;
  /// The width is set only if all of the row's launches have the same one.
  std::optional<std::uint32_t> simd_width;
  trace::Direction direction{};
  /// Numbers a summary's rows in the order in which they were met, which ranking does not change.
  std::size_t id = 0;

  KernelStats stats;
  /// Holds the durations without cold launches.
  Distribution warm;
  std::uint64_t unfinished = 0;
  /// Counts the bytes of all commands. It is empty if none has a size.
  std::optional<std::uint64_t> bytes;
  /// Counts the bytes of the commands that the total time covers, measured or estimated.
  std::uint64_t timed_bytes = 0;
  /// The sums from queued to submit, and from submit to start.
  std::uint64_t queued_ns = 0;
  std::uint64_t submitted_ns = 0;
  /// The ids of the row's builds in the recording's dump.
  std::set<std::uint64_t> builds;
  std::map<std::uint64_t, std::uint64_t> total_ns_by_rank;

  /// Gives the variant's label, the shape and the tile, as they follow the name.
  std::string qualifiers() const;
  /// Gives the shortened name and the qualifiers, for a table.
  const std::string& label() const { return stats.name; }
  /// The count, total and mean include the launches that sampling passed over, as the sums above
  /// do.
  std::optional<Durations> durations() const;
  std::uint64_t total_ns() const { return durations().value_or(Durations()).total_ns; }
  /// Gives the part of the total that is an estimate for the launches that were passed over.
  std::uint64_t passed_over_ns() const;
  /// Gives the total without cold launches.
  std::optional<std::uint64_t> warm_total_ns() const;
  std::optional<double> bytes_per_second() const;
};

/// Gives "kernel", "transfer", "other_command", "build" or "host_call".
std::string_view to_string(trace::Activity activity);
/// Gives "to device" and the like, or "" for no direction.
std::string_view to_string(trace::Direction direction);

}  // namespace oclze::recording
