#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/units.hpp"
#include "profile/tables.hpp"
#include "report/explanation.hpp"

namespace oclze::report {
namespace {

using recording::Part;

constexpr std::size_t most_named = 3;
constexpr std::size_t most_listed = 20;

std::string titled(std::string_view title, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n{}\n{}", title, body);
}

std::string line_for_the_rest(std::size_t count, std::size_t listed = most_listed) {
  return count <= listed ? "" : fmt::format("and {} more, which --json lists\n", count - listed);
}

template <class Item>
std::span<const Item> first_of(const std::vector<Item>& items, std::size_t most = most_listed) {
  return std::span(items).first(std::min(items.size(), most));
}

std::string remark_on(Part part, const recording::Wall& wall) {
  std::vector<std::string> pieces;
  if (part == Part::driver) {
    for (const auto& [name, ns] : first_of(wall.driver_calls, most_named))
      pieces.push_back(fmt::format("{} {}", name, format_duration(ns)));
  }
  if (part == Part::host && wall.startup_ns > 0)
    pieces.push_back(format_duration(wall.startup_ns) + " to start and load the drivers");
  if (wall.estimated[part] > 0) {
    const bool is_of_calls = part == Part::driver && wall.estimated[part] < wall.parts[part];
    pieces.push_back(format_duration(wall.estimated[part]) +
                     (is_of_calls ? " estimated for short calls" : " estimated"));
  }
  return pieces.empty() ? "" : fmt::format(": {}", join(pieces, ", "));
}

std::string wall_text(const recording::Wall& wall) {
  if (wall.elapsed_ns == 0) return "";
  Table table = figures_then_name({"Time", "Share"});
  for (std::size_t i = 0; i < recording::part_names.size(); ++i) {
    const auto part = static_cast<Part>(i);
    const double share =
        static_cast<double>(wall.parts[part]) / static_cast<double>(wall.elapsed_ns);
    table.add_row({duration_marked_if(wall.estimated[part] > 0, wall.parts[part]),
                   fmt::format("{:.1f}%", 100 * share),
                   std::string(recording::part_names.at(i)) + remark_on(part, wall)});
  }
  std::string text =
      fmt::format("Elapsed: {}\n{}", format_duration(wall.elapsed_ns), table.render());
  for (const std::string& caveat : wall.caveats) text += fmt::format("Note: {}.\n", caveat);
  return text;
}

std::string gaps_text(const recording::Wall& wall) {
  Table table({{"Idle", Table::Align::right}, {"From", Table::Align::right}, {"Host"}, {"Before"}});
  for (const recording::Gap& gap : wall.gaps) {
    table.add_row({format_duration(gap.ns), format_duration(gap.start_ns), host_activity(gap, wall),
                   gap.before.empty() ? "the end" : gap.before});
  }
  return table.render();
}

std::string findings_text(const std::vector<recording::Finding>& findings) {
  std::string text;
  for (const recording::Finding& finding : findings) {
    text += fmt::format("{}. Up to {}: {}\n", &finding - findings.data() + 1,
                        format_duration(finding.saving_ns), printable(finding.message));
  }
  return text;
}

std::string failures_text(const std::vector<recording::FailedCalls>& failures, bool probes) {
  Table table({{"Count", Table::Align::right}, {"Call"}, {"Status"}, {"Kernel"}, {"First error"}});
  std::size_t rows = 0;
  for (const recording::FailedCalls& calls : failures) {
    if (calls.is_probe != probes) continue;
    if (++rows > most_listed) continue;
    table.add_row(
        {std::to_string(calls.count), calls.call, calls.status, calls.kernel, calls.message});
  }
  return table.render() + line_for_the_rest(rows);
}

std::string ranges_text(const std::vector<recording::RangeTotals>& ranges) {
  constexpr auto right = Table::Align::right;
  Table table({{"Count", right},
               {"Host", right},
               {"Launches", right},
               {"Device", right},
               {"Name"},
               {"Kernels"}});
  for (const recording::RangeTotals& range : first_of(ranges)) {
    std::vector<std::string> kernels;
    for (const auto& kernel : first_of(range.kernels, most_named)) kernels.push_back(kernel.label);
    if (range.kernels.size() > most_named) kernels.emplace_back("...");
    table.add_row(
        {std::to_string(range.count), format_duration(range.host_ns),
         std::to_string(range.launches),
         range.device_ns ? duration_marked_if(range.is_estimate, *range.device_ns) : Table::unknown,
         range.name, join(kernels, ", ")});
  }
  return table.render() + line_for_the_rest(ranges.size());
}

std::string metrics_text(const std::vector<recording::MetricTotals>& metrics) {
  constexpr auto right = Table::Align::right;
  Table table({{"Launches", right},
               {"Mean", right},
               {"Min", right},
               {"Max", right},
               {"Units"},
               {"Metric"},
               {"Kernel"}});
  const auto number = [](double value) { return fmt::format("{:.6g}", value); };
  for (const recording::MetricTotals& metric : metrics) {
    table.add_row({std::to_string(metric.launches), number(metric.mean()), number(metric.least),
                   number(metric.most), metric.units, metric.name, metric.kernel});
  }
  return table.render();
}

std::string memory_text(const recording::MemoryUse& memory) {
  constexpr std::size_t most_groups = 5;
  if (memory.allocations == 0 && memory.unreleased.empty()) return "";
  Table table = figures_then_name({"Never released", "Each", "First at"});
  for (const recording::Unreleased& objects : first_of(memory.unreleased, most_groups)) {
    table.add_row({std::to_string(objects.count), format_bytes(objects.bytes_each),
                   format_duration(objects.first_ns),
                   objects.call + (objects.on_device ? "" : ", on the host")});
  }
  return fmt::format("\nDevice memory: peak {} at {}, {} never released, {} allocation{}\n{}{}",
                     format_bytes(memory.peak_bytes), format_duration(memory.peak_at_ns),
                     format_bytes(memory.live_bytes), memory.allocations,
                     memory.allocations == 1 ? "" : "s", table.render(),
                     line_for_the_rest(memory.unreleased.size(), most_groups));
}

}  // namespace

std::string duration_marked_if(bool is_estimate, std::uint64_t ns) {
  return fmt::format("{}{}", is_estimate ? "~" : "", format_duration(ns));
}

std::string host_activity(const recording::Gap& gap, const recording::Wall& wall) {
  const std::uint64_t startup_ns =
      gap.start_ns == 0 ? std::min(wall.startup_ns, gap.parts[Part::host]) : 0;
  std::vector<std::pair<std::uint64_t, std::string>> pieces{
      {gap.parts[Part::building], "building"},
      {gap.parts[Part::driver], "in the driver"},
      {gap.parts[Part::oclze], "in oclze"},
      {startup_ns, "starting"},
      {gap.parts[Part::host] - startup_ns, "in its own code"}};
  if (gap.parts[Part::driver] > gap.parts[Part::building] &&
      2 * gap.call_ns > gap.parts[Part::driver])
    pieces[1].second += fmt::format(" (mostly {})", gap.call);
  std::ranges::stable_sort(pieces, std::greater(), [](const auto& piece) { return piece.first; });
  std::vector<std::string> texts;
  for (const auto& [ns, doing] : pieces) {
    if (10 * ns >= gap.ns) texts.push_back(fmt::format("{} {}", format_duration(ns), doing));
  }
  return join(texts, ", ");
}

std::string overview_text(const recording::Explanation& explanation) {
  return wall_text(explanation.wall) + titled("Findings", findings_text(explanation.findings)) +
         titled("Longest gaps on the device", gaps_text(explanation.wall)) +
         titled("Errors", failures_text(explanation.failures, false));
}

std::string details_text(const recording::Explanation& explanation) {
  return titled("Ranges", ranges_text(explanation.ranges)) +
         titled("Metrics", metrics_text(explanation.metrics)) +
         (explanation.memory ? memory_text(*explanation.memory) : "") +
         titled("Queries for what is not supported", failures_text(explanation.failures, true));
}

}  // namespace oclze::report
