#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "inspect/code_text.hpp"
#include "inspect/figures.hpp"
#include "inspect/inspect.hpp"
#include "inspect/occupancy.hpp"

namespace oclze::inspect {
namespace {

std::string share_of(const Use& use) {
  if (use.share) return fmt::format("{}{:.1f}%", use.estimated ? "~" : "", 100 * *use.share);
  return use.calls > 0 ? Table::unknown : "";
}

std::string table_of(const Kernels& kernels) {
  constexpr auto right = Table::Align::right;
  std::vector<Table::Column> columns{{""}, {"Target"}};
  for (const Figure& figure : figures) columns.push_back({figure.heading, right});
  columns.insert(
      columns.end(),
      {{"Occupancy", right}, {"Limit"}, {"Calls", right}, {"Share", right}, {"Build"}, {"Name"}});
  Table table(std::move(columns));

  std::map<std::string, int> namesakes;
  const auto key_of = [](const Kernel& kernel) {
    return kernel.symbol + ' ' + kernel.target.value_or("");
  };
  for (const Kernel& kernel : kernels) ++namesakes[key_of(kernel)];
  const bool any_stack = std::ranges::any_of(
      kernels, [](const Kernel& kernel) { return kernel.resources.stack_bytes > 0U; });
  for (const Kernel& kernel : kernels) {
    std::vector<std::string> cells{kernel.spills() ? "!" : "",
                                   kernel.target.value_or(Table::unknown)};
    for (const Figure& figure : figures) {
      const bool is_stack = figure.key == std::string_view("stack_bytes");
      cells.push_back(is_stack && !any_stack ? "" : figure.text(kernel));
    }
    const auto occupancy = estimate_occupancy(kernel);
    cells.insert(cells.end(),
                 {occupancy ? fmt::format("{:.0f}%", 100 * occupancy->fraction) : Table::unknown,
                  std::string(occupancy ? occupancy->limit : ""),
                  kernel.use ? std::to_string(kernel.use->calls) : "",
                  kernel.use ? share_of(*kernel.use) : "",
                  namesakes[key_of(kernel)] > 1 ? kernel.build.value_or("") : "", name_of(kernel)});
    table.add_row(std::move(cells));
  }
  return table.render();
}

std::string listing(std::string_view assembly) {
  std::string text;
  for (const std::string& line : split(assembly, "\r\n")) {
    std::string spaced;
    for (const char c : line) spaced += c == '\t' ? "    " : std::string{c};
    text += printable(spaced.erase(spaced.find_last_not_of(' ') + 1)) + '\n';
  }
  return text;
}

}  // namespace

std::string inspection_text(const Inspection& inspection, Details details) {
  if (inspection.kernels.empty()) return "No kernels.\n";
  std::string spills;
  std::string tables;
  std::string listings;
  for (const Kernel& kernel : inspection.kernels) {
    if (kernel.spills()) {
      spills += fmt::format("! {} spills {}\n", title_of(kernel),
                            format_bytes(*kernel.resources.spill_bytes));
    }
    if (details.lines && kernel.lines) tables += '\n' + lines_text(kernel);
    if (details.mix && kernel.analysis) tables += '\n' + mix_text(kernel);
    if (!details.assembly || !kernel.assembly) continue;
    listings += fmt::format("\n// {}\n", title_of(kernel));
    if (kernel.analysis) listings += fmt::format("{}{}\n", kernel_mark, printable(kernel.symbol));
    listings += listing(annotated_assembly(kernel));
  }
  return table_of(inspection.kernels) + (spills.empty() ? "" : '\n' + spills) + tables + listings;
}

}  // namespace oclze::inspect
