#include <fmt/format.h>

#include "report/csv.hpp"
#include "report/summary.hpp"
#include "report/summary_json.hpp"

namespace oclze::report {
namespace {

/// The columns are the JSON's keys. Programs may go by position, so a new column goes at the end.
constexpr const char* columns[] = {"calls",
                                   "timed",
                                   "total_ns",
                                   "min_ns",
                                   "mean_ns",
                                   "median_ns",
                                   "p99_ns",
                                   "max_ns",
                                   "cold_ns",
                                   "unfinished",
                                   "bytes",
                                   "direction",
                                   "estimated",
                                   "margin_ns",
                                   "global",
                                   "local",
                                   "tile",
                                   "total_queued_ns",
                                   "total_submitted_ns"};

std::string field_of(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_array())
    return fmt::to_string(fmt::join(value.get<std::vector<std::size_t>>(), "x"));
  return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

std::string summary_csv(const Summary& summary) {
  using enum trace::Activity;
  std::string text = fmt::format("kind,name,{}\n", fmt::join(columns, ","));
  for (const auto activity : {kernel, transfer, other_command, build, host_call}) {
    for (const Row* row : summary.rows_of(activity)) {
      Json described = describe(*row);
      text += fmt::format("{},{}", recording::to_string(activity), csv_text(row->name));
      for (const char* column : columns) text += ',' + field_of(described[column]);
      text += '\n';
    }
  }
  return text;
}

}  // namespace oclze::report
