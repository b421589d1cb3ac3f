#include <fmt/core.h>

#include "base/table.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "names/shorten.hpp"
#include "profile/tables.hpp"
#include "report/endings.hpp"
#include "report/explanation.hpp"
#include "report/summary.hpp"

namespace oclze::report {
namespace {

using trace::Activity;
using Rows = std::vector<const Row*>;

std::string sum_in(const Row& row, std::uint64_t ns) {
  return duration_marked_if(row.stats.estimate.has_value(), ns);
}

std::string total_of(const Row& row) {
  return row.stats.time ? sum_in(row, row.total_ns()) : Table::unknown;
}

/// A tile's row repeats part of its launch's time, so the two are never in one table.
std::string statistics(const Rows& rows, bool tiles = false) {
  std::vector<KernelStats> stats;
  for (const Row* row : rows) {
    if (row->tile.has_value() == tiles) stats.push_back(row->stats);
  }
  return render_statistics(stats);
}

std::string transfers(const Rows& rows) {
  Table table = figures_then_name({"Calls", "Total", "Bytes", "Bandwidth", "Direction"});
  for (const Row* row : rows) {
    const auto rate = row->bytes_per_second();
    table.add_row({std::to_string(row->stats.calls), total_of(*row),
                   row->bytes ? format_bytes(*row->bytes) : Table::unknown,
                   rate ? fmt::format("{:.2f} GB/s", *rate / 1e9) : Table::unknown,
                   std::string(recording::to_string(row->direction)), row->name});
  }
  return table.render();
}

std::string builds(const Rows& rows) {
  Table table = figures_then_name({"Calls", "Total", "Max"});
  for (const Row* row : rows) {
    table.add_row({std::to_string(row->stats.calls), total_of(*row),
                   row->stats.time ? format_duration(row->stats.time->max_ns) : Table::unknown,
                   row->name});
  }
  return table.render();
}

std::string waits(const Summary& summary) {
  Table table = figures_then_name(
      {"Calls", summary.has_level_zero ? "Append" : "Queued", "Submit", "Execute"});
  for (const Row& row : summary.rows) {
    if (!runs_on_queue(row.activity) || row.tile || !row.stats.time) continue;
    table.add_row({std::to_string(row.durations()->count), sum_in(row, row.queued_ns),
                   sum_in(row, row.submitted_ns), total_of(row), row.label()});
  }
  return table.render();
}

std::string spread(const Summary& summary) {
  Table table = figures_then_name({"Least", "Mean", "Most", "Slowest rank"});
  for (const Row& row : summary.by_program) {
    const auto ranks = summary.rank_spread(row);
    if (!ranks) continue;
    table.add_row({sum_in(row, ranks->least_ns), sum_in(row, ranks->mean_ns),
                   sum_in(row, ranks->most_ns), std::to_string(ranks->slowest_rank), row.label()});
  }
  return table.render();
}

std::string callers(const Rows& rows) {
  Table table({{"Kernel"}, {"Launched by"}});
  std::set<const recording::Variant*> listed;
  for (const Row* row : rows) {
    if (!listed.insert(row->variant.get()).second) continue;
    for (const std::string& caller : row->variant->callers) table.add_row({row->label(), caller});
  }
  return table.render();
}

std::string captures(const Summary& summary) {
  Table table({{"Folder"}, {"Could not hold"}});
  for (const recording::Captured& each : summary.captures) {
    const std::string folder = fs::proximate(each.folder);
    if (each.missing.empty()) table.add_row({folder, ""});
    for (const std::string& part : each.missing)
      table.add_row({&part == each.missing.data() ? folder : "", part});
  }
  return table.render();
}

std::string changes(const Summary& summary) {
  if (!summary.explanation) return "";
  Table table({{"Applied", Table::Align::right}, {"Kernel"}, {"Change"}});
  for (const recording::ChangeTotals& each : summary.explanation->changes) {
    table.add_row({std::to_string(each.applied),
                   each.kernel.empty() ? "" : ShortNames({each.kernel}).of(each.kernel),
                   each.description});
    if (each.left_out) table.add_row({"", "", "  left out: " + *each.left_out});
    if (each.failure)
      table.add_row({"", "", "  failed: " + each.failure->substr(0, each.failure->find('\n'))});
  }
  return table.render();
}

std::string unfinished(const Summary& summary) {
  Table table = figures_then_name({"Count"});
  for (const Row& row : summary.rows) {
    if (row.unfinished > 0) table.add_row({std::to_string(row.unfinished), row.label()});
  }
  return table.render();
}

}  // namespace

std::string summary_text(const Summary& summary, bool submission) {
  std::string text;
  for (const std::string& line : ending_headlines(summary)) text += printable(line) + '\n';
  if (!text.empty()) text += '\n';
  if (summary.explanation && !summary.processes.empty())
    text += overview_text(*summary.explanation) + '\n';
  text += fmt::format("Processes: {}", summary.processes.size());
  if (!summary.ranks.empty()) text += fmt::format("; MPI ranks: {}", summary.ranks.size());
  for (const recording::Device& device : summary.devices)
    text += (&device == summary.devices.data() ? "; devices: " : ", ") + printable(device.label);
  text += '\n';

  const Rows kernels = summary.rows_of(Activity::kernel);
  if (kernels.empty()) text += "No kernel launches were recorded.\n";
  const auto section = [&](const char* title, const std::string& table) {
    if (!table.empty()) text += fmt::format("\n{}\n{}", title, table);
  };
  section("Kernels", statistics(kernels));
  section("Kernels by tile", statistics(kernels, true));
  section("Kernel time of each rank", spread(summary));
  section("Callers", callers(kernels));
  section("Transfers", transfers(summary.rows_of(Activity::transfer)));
  section("Other commands", statistics(summary.rows_of(Activity::other_command)));
  section("Builds", builds(summary.rows_of(Activity::build)));
  if (submission) section("Time until execution", waits(summary));
  section("Host calls", statistics(summary.rows_of(Activity::host_call)));
  section("In flight: never seen to finish", unfinished(summary));
  section("Changes", changes(summary));
  section("Captures, for 'oclze replay'", captures(summary));
  return summary.explanation ? text + details_text(*summary.explanation) : text;
}

}  // namespace oclze::report
