#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include <oclze/kernel_stats.hpp>

#include "profile/distribution.hpp"
#include "trace/reader.hpp"

namespace oclze::report {

/// Splits a kernel's row further.
struct Grouping {
  bool by_shape = false;
  bool by_tile = false;
  bool by_build = false;
};

/// The commands that share a name, and whatever else the grouping asks for.
struct Row {
  trace::Activity activity{};
  /// Demangled.
  std::string name;
  /// As the driver has it.
  std::string symbol;
  /// Only where the grouping asks for them.
  std::optional<LaunchShape> shape;
  std::optional<std::uint32_t> tile;
  /// If all its launches agree.
  std::optional<std::uint32_t> simd_width;
  trace::Direction direction{};

  KernelStats stats;
  Spread spread;
  std::uint64_t unfinished = 0;
  /// Of all the commands, and of those with a time. Empty if none has a size.
  std::optional<std::uint64_t> bytes;
  std::uint64_t timed_bytes = 0;
  /// The sums from queued to submit, and from submit to start.
  std::uint64_t queued_ns = 0;
  std::uint64_t submitted_ns = 0;
  /// Ids in the recording's dump.
  std::set<std::uint64_t> builds;
  std::map<std::uint64_t, std::uint64_t> total_ns_by_rank;

  /// The name, with the shape and the tile.
  std::string label() const;
  /// Its count, total and mean include what sampling passed over, as do the sums above.
  std::optional<Durations> durations() const;
  std::uint64_t total_ns() const { return durations().value_or(Durations()).total_ns; }
  std::optional<double> bytes_per_second() const;
};

struct Summary {
  std::vector<trace::Process> processes;
  std::set<std::uint64_t> ranks;
  std::set<std::string> devices;
  bool has_level_zero = false;
  /// The most expensive first.
  std::vector<Row> rows;
  /// The longest time from a process's first use of an API to the end of its last command.
  std::uint64_t elapsed_ns = 0;
  std::uint64_t dropped = 0;
  /// Why times are missing, what is damaged, and what else the reader should know.
  std::vector<std::string> notes;

  std::vector<const Row*> rows_of(trace::Activity activity) const;
  bool has_estimates() const;
};

/// Tells rows apart.
using RowKey = std::tuple<trace::Activity, std::string, trace::Direction, std::uint64_t>;
RowKey key_of(const trace::Site& site, Grouping grouping);
RowKey key_of(const Row& row, Grouping grouping);

/// Its memory grows with the number of rows, not of launches.
Result<Summary> summarize(const fs::path& recording, Grouping grouping = {});

/// "kernel", "transfer", "other_command", "build" or "host_call".
std::string_view to_string(trace::Activity activity);
/// "to device" and the like.
std::string_view to_string(trace::Direction direction);

/// The summary for a person. `submission` adds how long commands waited.
std::string summary_text(const Summary& summary, bool submission = false);
std::string summary_json(const Summary& summary);
std::string summary_csv(const Summary& summary);
/// The "Device Timing" and "Kernel Submission" tables of pti-gpu's tracers.
std::string summary_pti(const Summary& summary);

}  // namespace oclze::report
