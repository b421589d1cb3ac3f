#include <algorithm>

#include <fmt/core.h>

#include "report/csv.hpp"
#include "report/summary.hpp"

namespace oclze::report {
namespace {

std::string name_of(const Row& row) { return csv_text(row.name + row.qualifiers()); }

double percent(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

std::string summary_pti(const Summary& summary) {
  std::vector<const Row*> rows;
  std::size_t width = 10;
  for (const Row& row : summary.rows) {
    if (!runs_on_queue(row.activity) || !row.stats.time) continue;
    rows.push_back(&row);
    width = std::max(width, name_of(row).size());
  }
  const recording::StageTotals all = summary.stage_totals();
  // pti-gpu's tables rank by the whole total, with cold launches.
  std::ranges::stable_sort(rows, std::greater(), &Row::total_ns);

  const auto heading = [&](const char* title) {
    return fmt::format(
        "\n=== {} Results: ===\n\nTotal Execution Time (ns): {:>20}\n   Total Device Time (ns): "
        "{:>20}\n\n"
        "{:>{}},{:>12},",
        title, summary.traced_ns, all.executed_ns, "Kernel", width, "Calls");
  };
  const auto start = [&](const Row& row) {
    return fmt::format("{:>{}},{:>12},", name_of(row), width, row.durations()->count);
  };

  std::string text =
      heading("Device Timing") + fmt::format("{:>20},{:>12},{:>20},{:>20},{:>20}\n", "Time (ns)",
                                             "Time (%)", "Average (ns)", "Min (ns)", "Max (ns)");
  for (const Row* row : rows) {
    const Durations time = *row->durations();
    text += start(*row) + fmt::format("{:>20},{:>12.2f},{:>20},{:>20},{:>20}\n", time.total_ns,
                                      percent(time.total_ns, all.executed_ns), time.mean_ns,
                                      time.min_ns, time.max_ns);
  }

  text += '\n';
  text += heading("Kernel Submission");
  for (const std::string stage :
       {summary.has_level_zero ? "Append" : "Queued", "Submit", "Execute"}) {
    text += fmt::format("{:>20},{:>12},", stage + " (ns)", stage + " (%)");
  }
  text += '\n';
  for (const Row* row : rows) {
    text += start(*row);
    for (const auto& [part, whole] : {std::pair(row->queued_ns, all.queued_ns),
                                      {row->submitted_ns, all.submitted_ns},
                                      {row->total_ns(), all.executed_ns}}) {
      text += fmt::format("{:>20},{:>12.2f},", part, percent(part, whole));
    }
    text += '\n';
  }
  return text + '\n';
}

}  // namespace oclze::report
