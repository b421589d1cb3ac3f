#include "report/endings.hpp"

#include <cstring>

#include <fmt/core.h>

#include "base/text.hpp"
#include "names/shorten.hpp"

namespace oclze::report {
namespace {

std::string subject_of(const trace::Process& process) {
  return fmt::format("{} (process {}{})", process.program.empty() ? "the program" : process.program,
                     process.pid, process.rank ? fmt::format(", rank {}", *process.rank) : "");
}

std::string what_happened(const trace::Process& process) {
  if (!process.ending.by_signal()) {
    return fmt::format(
        "The run may have crashed: {} never reached exit(), and no traced parent saw how it ended.",
        subject_of(process));
  }
  const bool crashed = process.ending.kind == trace::Ending::Kind::crashed;
  return fmt::format("The run {}: {} died of {}.", crashed ? "crashed" : "was stopped",
                     subject_of(process), signal_name(process.ending.number));
}

std::string in_flight_of(const recording::AbruptEnd& end) {
  constexpr std::size_t most_named = 10;
  if (end.process.file.empty()) return "";
  if (end.in_flight.empty()) return " Nothing was in flight.";
  std::set<std::string> all;
  for (const auto& [name, count] : end.in_flight) all.insert(name);
  const ShortNames names(all);
  std::vector<std::string> parts;
  for (const auto& [name, count] : end.in_flight) {
    if (parts.size() < most_named) parts.push_back(fmt::format("{} of {}", count, names.of(name)));
  }
  if (end.in_flight.size() > most_named)
    parts.push_back(fmt::format("and {} more names", end.in_flight.size() - most_named));
  return fmt::format(" In flight: {}.", join(parts, ", "));
}

}  // namespace

std::string signal_name(int number) {
  const char* name = sigabbrev_np(number);
  return name != nullptr ? fmt::format("SIG{}", name) : fmt::format("signal {}", number);
}

std::vector<std::string> ending_headlines(const recording::Summary& summary) {
  constexpr std::size_t most_shown = 5;
  const auto& ends = summary.abrupt_ends;
  std::vector<std::string> lines;
  for (const recording::AbruptEnd& end : ends) {
    if (lines.size() < most_shown) lines.push_back(what_happened(end.process) + in_flight_of(end));
  }
  if (ends.size() > most_shown)
    lines.push_back(fmt::format("{} more processes ended abruptly.", ends.size() - most_shown));
  return lines;
}

}  // namespace oclze::report
