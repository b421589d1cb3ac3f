#include "threads/summary_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/table.hpp"
#include "base/units.hpp"

namespace oclze {

threads::Facts threads::facts_of(const ThreadSummary& summary, const ThreadMarks& marks) {
  const auto time = [&](std::uint64_t ticks) {
    if (!marks.tick_ns) return fmt::format("{} ticks", ticks);
    return format_duration(
        static_cast<std::uint64_t>(std::llround(static_cast<double>(ticks) * *marks.tick_ns)));
  };
  Facts facts{{"Threads", std::to_string(summary.threads)}};
  if (summary.unfinished > 0)
    facts.emplace_back("Left out",
                       fmt::format("{} that did not reach the end mark", summary.unfinished));
  if (summary.overflow > 0)
    facts.emplace_back("Left out",
                       fmt::format("{} that the buffer had no room for", summary.overflow));
  if (summary.too_short > 0)
    facts.emplace_back("Too short",
                       fmt::format("{} took less than a step of the clock", summary.too_short));
  if (summary.threads == 0) return facts;
  // A CPU's workers move between cores, so they may use more than there are workers.
  const std::string of_all =
      marks.units >= summary.units ? fmt::format(" of {}", marks.units.value_or(0)) : "";
  const double tail_percent = 100 * static_cast<double>(summary.tail) /
                              static_cast<double>(std::max<std::uint64_t>(summary.span, 1));
  const std::string& unit = marks.unit_name;
  facts.insert(
      facts.end(),
      {{"Units used", fmt::format("{}{} {}s", summary.units, of_all, unit)},
       {"Span",
        time(summary.span) +
            (marks.shared_clock ? "" : fmt::format(", from each {}'s own first start", unit))},
       {"A thread takes", fmt::format("{} to {}; the median is {}", time(summary.min_duration),
                                      time(summary.max_duration), time(summary.median_duration))},
       {"Resident", fmt::format("{} at the peak, {:.1f} on average", summary.peak_resident,
                                summary.mean_resident)},
       {"Waves", fmt::format("{:.2f}", summary.waves)},
       {"Imbalance", fmt::format("the longest thread {:.2f} x the mean, the busiest {} {:.2f} x",
                                 summary.thread_imbalance, unit, summary.unit_imbalance)},
       {"Tail", fmt::format("{} ({:.1f}%) with at most half of the peak", time(summary.tail),
                            tail_percent)}});
  return facts;
}

std::string threads::summary_text(const Facts& facts, const ThreadSummary& summary) {
  Table table({{}, {}});
  for (const auto& [label, value] : facts) table.add_row({label, value});
  if (summary.peak_resident == 0 || summary.resident.empty()) return table.render();

  constexpr double full_bar = 50;
  Table history({{"Of the span", Table::Align::right}, {"Resident", Table::Align::right}, {}});
  for (std::size_t part = 0; part < summary.resident.size(); ++part) {
    const double resident = summary.resident[part];
    const auto length =
        std::lround(full_bar * resident / static_cast<double>(summary.peak_resident));
    history.add_row({fmt::format("{}%", 100 * part / summary.resident.size()),
                     fmt::format("{:.1f}", resident),
                     std::string(static_cast<std::size_t>(length), '#')});
  }
  return table.render() + '\n' + history.render();
}

std::string to_string(const ThreadSummary& summary, const ThreadMarks& marks) {
  return threads::summary_text(threads::facts_of(summary, marks), summary);
}

}  // namespace oclze
