#include <algorithm>
#include <cmath>

#include <fmt/core.h>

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
  if (change == "source" || change == "code") return fmt::format("{}: changed", change);
  const Figure& figure = *std::ranges::find(figures, change, &Figure::key);
  // The numbers are given in full, since rounding could hide the difference.
  return fmt::format("{}: {} -> {}{}", to_lower(figure.heading), *figure.of(before),
                     *figure.of(after), figure.is_bytes ? " bytes" : "");
}

std::vector<std::string> code_changes(const Pair& pair) {
  std::vector<std::string> lines;
  std::optional<std::size_t> heading;
  for (const MixChange& change : pair.mix) {
    if (std::exchange(heading, change.loop) != change.loop) {
      lines.push_back(change.loop == 0
                          ? "static mix:"
                          : fmt::format("static mix of the loop at {}:",
                                        pair.after->analysis->loops[change.loop - 1].label));
    }
    lines.push_back(
        fmt::format("  {}: {} -> {}", to_string(change.operation), change.before, change.after));
  }
  const auto& was = pair.before->analysis;
  const auto& is = pair.after->analysis;
  if (was && is && was->loops.size() != is->loops.size())
    lines.push_back(fmt::format("loops: {} -> {}", was->loops.size(), is->loops.size()));
  std::ranges::move(split(pair.assembly.value_or(""), "\n"), std::back_inserter(lines));
  return lines;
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
  if (pair.has_other_code) std::ranges::for_each(code_changes(pair), add);
  if (!changes.empty()) return text;
  if (const std::string options(trim(kernel.options.value_or(""))); !options.empty())
    add(fmt::format("options: '{}'", options));
  if (kernel.spills()) add(fmt::format("spill: {} bytes", *kernel.resources.spill_bytes));
  return text;
}

std::string signed_duration(double ns) {
  return fmt::format("{}{}", ns < 0 ? "-" : "+", format_duration(whole_ns(std::abs(ns))));
}

std::string total_table(const Diff& diff) {
  if (!diff.total) return "";
  constexpr std::size_t most_shown = 10;
  Table table = figures_then_name({"Change", "Old", "New", "Calls"});
  double rest_ns = 0;
  for (std::size_t i = 0; i < diff.parts.size(); ++i) {
    const TotalChange& part = diff.parts[i];
    if (i >= most_shown) {
      rest_ns += part.change_ns();
      continue;
    }
    const std::string calls = part.old_calls == part.new_calls
                                  ? std::to_string(part.new_calls)
                                  : fmt::format("{} -> {}", part.old_calls, part.new_calls);
    table.add_row({signed_duration(part.change_ns()), format_duration(part.old_ns),
                   format_duration(part.new_ns), calls, part.name});
  }
  if (diff.parts.size() > most_shown)
    table.add_row({signed_duration(rest_ns), "", "", "",
                   fmt::format("{} others", diff.parts.size() - most_shown)});
  const TotalChange& total = *diff.total;
  return fmt::format("Total device time: {} -> {} ({:+.1f}%)\n{}\n", format_duration(total.old_ns),
                     format_duration(total.new_ns), total.percent(), table.render());
}

std::string times_table(const Diff& diff) {
  Table table = figures_then_name({"Old", "New", "Change", "Verdict"});
  for (const Pair& pair : diff.kernels) {
    const auto& change = pair.time;
    if (!change) continue;
    table.add_row({format_duration(whole_ns(change->old_ns)),
                   format_duration(whole_ns(change->new_ns)),
                   fmt::format("{:+.1f}%", change->percent()),
                   std::string(to_string(change->verdict)), name_of(*pair.after)});
  }
  const std::string rendered = table.render();
  return rendered.empty() ? "" : "\nMean time of a launch\n" + rendered;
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
  return total_table(diff) + text + times_table(diff);
}

}  // namespace oclze::diff
