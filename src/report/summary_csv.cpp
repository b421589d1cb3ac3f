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
      "bytes,direction\n";
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    for (const Row* row : summary.rows_of(static_cast<trace::Activity>(kind))) {
      const auto& time = row->stats.time;
      text += fmt::format("{},{},{},", kinds[kind], csv_text(row->label()), row->stats.calls);
      text += time ? fmt::format("{},{},{},{},{},{},{},", time->count, time->total_ns, time->min_ns,
                                 time->mean_ns, time->median_ns, time->p99_ns, time->max_ns)
                   : "0,,,,,,,";
      text += fmt::format("{},{},{},{}\n", number(row->stats.cold_ns), row->unfinished,
                          number(row->bytes), to_string(row->direction));
    }
  }
  return text;
}

}  // namespace oclze::report
