#include <array>

#include <fmt/core.h>

#include "report/csv.hpp"
#include "report/summary.hpp"

namespace oclze::report {

std::string summary_csv(const Summary& summary) {
  constexpr std::array kinds{"kernel", "transfer", "other_command", "build", "host_call"};
  const auto number = [](const std::optional<std::uint64_t>& value) {
    return value ? std::to_string(*value) : "";
  };

  std::string text =
      "kind,name,calls,timed,total_ns,min_ns,mean_ns,median_ns,p99_ns,max_ns,cold_ns,unfinished,"
      "bytes,direction";
  const bool has_estimates = summary.has_estimates();
  text += has_estimates ? ",estimated,margin_ns\n" : "\n";
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    for (const Row* row : summary.rows_of(static_cast<trace::Activity>(kind))) {
      const auto time = row->durations();
      text += fmt::format("{},{},{},", kinds[kind], csv_text(row->label()), row->stats.calls);
      text += time ? fmt::format("{},{},{},{},{},{},{},", row->stats.time->count, time->total_ns,
                                 time->min_ns, time->mean_ns, time->median_ns, time->p99_ns,
                                 time->max_ns)
                   : "0,,,,,,,";
      text += fmt::format("{},{},{},{}", number(row->stats.cold_ns), row->unfinished,
                          number(row->bytes), to_string(row->direction));
      const auto& estimate = row->stats.estimate;
      if (has_estimates) text += estimate ? ",true," + number(estimate->margin_ns) : ",false,";
      text += '\n';
    }
  }
  return text;
}

}  // namespace oclze::report
