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

std::string line_of(std::string_view kind, const Row& row) {
  Json described = report::describe(row);
  std::string text = fmt::format("{},{}", kind, csv_text(row.name));
  for (const char* column : columns) text += ',' + field_of(described[column]);
  const auto& variant = row.variant;
  const auto field = [](const std::string& value) {
    return value.empty() ? value : csv_text(value);
  };
  return text + (variant ? fmt::format(",{},{},{}\n", variant->id, field(variant->label),
                                       field(variant->device))
                         : ",,,\n");
}

}  // namespace

std::string summary_csv(const Summary& summary) {
  using enum trace::Activity;
  std::string text = fmt::format("kind,name,{},variant,label,device\n", fmt::join(columns, ","));
  for (const Row& row : summary.by_name) {
    const bool has_several = row.parts.size() > 1;
    text += line_of("kernel", has_several ? row : summary.rows[row.parts[0]]);
    for (std::size_t i = 0; has_several && i < row.parts.size(); ++i)
      text += line_of("variant", summary.rows[row.parts[i]]);
  }
  for (const auto activity : {transfer, other_command, build, host_call}) {
    for (const Row* row : summary.rows_of(activity))
      text += line_of(recording::to_string(activity), *row);
  }
  return text;
}

}  // namespace oclze::report
