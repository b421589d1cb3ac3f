#include <algorithm>

#include <fmt/core.h>

#include "base/kernel_names.hpp"
#include "base/text.hpp"
#include "diff/diff.hpp"
#include "profile/extrapolation.hpp"
#include "profile/tables.hpp"

namespace oclze::diff {
namespace {

std::string describe(std::string_view change, const Kernel& before, const Kernel& after) {
  if (change == "target") return fmt::format("target: {} -> {}", *before.target, *after.target);
  if (change == "options")
    return fmt::format("options: '{}' -> '{}'", trim(*before.options), trim(*after.options));
  if (change == "source") return "source: changed";
  const Figure& figure = *std::ranges::find(figures, change, &Figure::key);
  // The numbers are given in full, since rounding could hide the difference.
  return fmt::format("{}: {} -> {}{}", to_lower(figure.heading), *figure.of(before),
                     *figure.of(after), figure.is_bytes ? " bytes" : "");
}

std::string describe(const Pair& pair) {
  const auto changes = pair.changes();
  if (pair.before && pair.after && changes.empty()) return "";
  const Kernel& kernel = pair.either();
  const char* mark = !pair.before ? "+" : !pair.after ? "-" : "~";
  std::string text = fmt::format("{} {}\n", mark, title_of(kernel));
  const auto add = [&](const std::string& line) {
    text += fmt::format("    {}\n", printable(line));
  };
  for (const std::string_view change : changes) add(describe(change, *pair.before, *pair.after));
  if (!changes.empty()) return text;
  if (const std::string options(trim(kernel.options.value_or(""))); !options.empty())
    add(fmt::format("options: '{}'", options));
  if (kernel.spills()) add(fmt::format("spill: {} bytes", *kernel.resources.spill_bytes));
  return text;
}

std::string times_table(const Diff& diff) {
  Table table = figures_then_name({"Old", "New", "Change", "Verdict"});
  for (const auto& [symbol, change] : diff.times) {
    table.add_row({format_duration(whole_ns(change.old_ns)),
                   format_duration(whole_ns(change.new_ns)),
                   fmt::format("{:+.1f}%", change.percent()),
                   std::string(to_string(change.verdict)), demangled(symbol)});
  }
  return diff.times.empty() ? "" : "\nMedian time of a launch\n" + table.render();
}

}  // namespace

std::string diff_text(const Diff& diff) {
  std::string text;
  std::map<std::string_view, std::size_t> counts;
  for (const Pair& pair : diff.kernels) {
    text += describe(pair);
    ++counts[pair.status()];
  }
  text += fmt::format("{}Kernels: {} added, {} removed, {} changed, {} unchanged\n",
                      text.empty() ? "" : "\n", counts["added"], counts["removed"],
                      counts["changed"], counts["unchanged"]);
  return text + times_table(diff);
}

}  // namespace oclze::diff
