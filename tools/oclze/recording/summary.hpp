#pragma once

#include <set>
#include <string>
#include <vector>

#include "recording/captures.hpp"
#include "recording/row.hpp"
#include "trace/reader.hpp"

namespace oclze::recording {

/// The sums of each stage of a command's life, over all queues.
struct StageTotals {
  std::uint64_t queued_ns = 0;
  std::uint64_t submitted_ns = 0;
  std::uint64_t executed_ns = 0;
};

/// How one kernel's total time differs between MPI ranks. A rank that never ran it counts as 0.
struct RankSpread {
  std::uint64_t least_ns = 0;
  std::uint64_t mean_ns = 0;
  std::uint64_t most_ns = 0;
  std::uint64_t slowest_rank = 0;
};

/// A process that a signal ended, or that vanished.
struct AbruptEnd {
  /// The program and the host are empty for a process that used neither API.
  trace::Process process;
  /// The number of unfinished commands of each name.
  std::map<std::string, std::uint64_t> in_flight;
};

struct Explanation;

/// A recording's figures under one grouping.
struct Summary {
  std::vector<trace::Process> processes;
  /// The crashes come first.
  std::vector<AbruptEnd> abrupt_ends;
  std::set<std::uint64_t> ranks;
  std::vector<Device> devices;
  bool has_level_zero = false;
  /// The rows are ranked, with the most expensive first.
  std::vector<Row> rows;
  /// The kernels' rows, rolled up over the variants of each name, and ranked.
  std::vector<Row> by_name;
  /// The same, rolled up only over devices. It is empty unless there are several ranks.
  std::vector<Row> by_program;
  /// The longest time from a process's first use of an API to the end of its last command.
  std::uint64_t traced_ns = 0;
  /// Null unless it was among the model's needs.
  std::shared_ptr<const Explanation> explanation;
  /// Is listed along with the explanation.
  std::vector<Captured> captures;
  std::uint64_t dropped = 0;
  /// These commands are in their rows' calls, and in no other figure.
  std::uint64_t only_counted = 0;
  bool is_damaged = false;
  /// The programs that `oclze run` started, if they have ended.
  std::vector<trace::EndedProgram> ended_programs;
  /// Automatic sampling has passed over a command.
  bool was_sampled_automatically = false;
  /// Why times are missing, what is damaged, and what else the user should know.
  std::vector<std::string> notes;

  std::vector<const Row*> rows_of(trace::Activity activity) const;
  /// Gives each variant's first row.
  std::map<const Variant*, const Row*> rows_by_variant() const;
  /// Gives the time of all kernels of each MPI rank.
  std::map<std::uint64_t, std::uint64_t> kernel_ns_by_rank() const;
  /// Gives nothing if no process is known to have crashed, but the ending of one is unknown.
  std::optional<bool> crashed() const;
  bool has_estimates() const;
  /// Leaves out the rows of tiles, which repeat part of their launches' time.
  StageTotals stage_totals() const;
  /// Sums the time of all kernels, without their cold launches.
  double warm_kernel_ns() const;
  /// Gives nothing if there are fewer than two ranks, or no rank timed the row.
  std::optional<RankSpread> rank_spread(const Row& row) const;
};

}  // namespace oclze::recording
