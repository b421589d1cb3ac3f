#include "profile/tables.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "base/table.hpp"
#include "base/units.hpp"
#include "profile/extrapolation.hpp"

namespace oclze {
namespace {

std::string interval(std::uint64_t from_ns, std::uint64_t to_ns) {
  return format_duration(to_ns - std::min(from_ns, to_ns));
}

std::string margin_of(const Estimate& estimate) {
  return estimate.margin_ns ? format_duration(*estimate.margin_ns) : Table::unknown;
}

std::string tiles_and_metrics(const ProfileRecord& record) {
  std::string text;
  for (std::size_t i = 0; i < record.tiles.size(); ++i) {
    text +=
        fmt::format("  tile{}={}", i, interval(record.tiles[i].start_ns, record.tiles[i].end_ns));
  }
  for (const MetricValue& metric : record.metrics) {
    const std::string tile = metric.tile ? fmt::format("[{}]", *metric.tile) : "";
    std::visit([&](auto value) { text += fmt::format("  {}{}={}", metric.name, tile, value); },
               metric.value);
  }
  return text;
}

}  // namespace

Table figures_then_name(std::initializer_list<const char*> headings) {
  std::vector<Table::Column> columns;
  for (const char* heading : headings) columns.push_back({heading, Table::Align::right});
  columns.push_back({"Name"});
  return Table(std::move(columns));
}

std::string render_statistics(const std::vector<KernelStats>& kernels) {
  double sum_ns = 0;
  for (const auto& kernel : kernels) {
    if (const auto warm = projected(kernel, kernel.warm))
      sum_ns += static_cast<double>(warm->total_ns);
  }

  Table table = figures_then_name({"Calls", "Timed", "Share", "Total", "+/-", "Mean", "Min",
                                   "Median", "p99", "Max", "Cold first"});
  bool has_estimates = false;
  for (const auto& kernel : kernels) {
    const auto warm = projected(kernel, kernel.warm);
    const auto time = [&](std::uint64_t Durations::*figure) -> std::string {
      return warm ? format_duration(*warm.*figure) : Table::unknown;
    };
    std::string share = Table::unknown;
    if (warm && sum_ns > 0) {
      share = fmt::format("{:.1f}%", 100 * static_cast<double>(warm->total_ns) / sum_ns);
    }
    const auto& estimate = kernel.estimate;
    has_estimates |= estimate.has_value();
    table.add_row({std::to_string(kernel.calls), estimate ? std::to_string(kernel.time->count) : "",
                   share, (estimate ? "~" : "") + time(&Durations::total_ns),
                   estimate ? margin_of(*estimate) : "", time(&Durations::mean_ns),
                   time(&Durations::min_ns), time(&Durations::median_ns), time(&Durations::p99_ns),
                   time(&Durations::max_ns), kernel.cold_ns ? format_duration(*kernel.cold_ns) : "",
                   kernel.name});
  }
  const char* legend = "~ is estimated from the timed launches; +/- is its margin of error.\n";
  return table.render() + (has_estimates ? legend : "");
}

std::string render_records(const std::vector<ProfileRecord>& records) {
  std::uint64_t origin_ns = std::numeric_limits<std::uint64_t>::max();
  for (const auto& record : records) {
    if (record.timestamps) origin_ns = std::min(origin_ns, record.timestamps->queued_ns);
  }

  Table table = figures_then_name({"Start (ms)", "Queued", "Submitted", "Duration", "Global",
                                   "Local", "SIMD", "Registers", "Local memory", "Bytes"});
  for (const auto& record : records) {
    const auto& times = record.timestamps;
    const auto& shape = record.shape;
    const KernelResources& uses = record.resources;
    table.add_row({
        times ? fmt::format("{:.3f}", static_cast<double>(times->start_ns - origin_ns) / 1e6) : "",
        times ? interval(times->queued_ns, times->submit_ns) : "",
        times ? interval(times->submit_ns, times->start_ns) : "",
        record.duration_ns ? format_duration(*record.duration_ns) : Table::unknown,
        shape ? to_string(shape->global) : "",
        shape && shape->local ? to_string(*shape->local) : "",
        uses.simd_width ? std::to_string(*uses.simd_width) : "",
        uses.registers ? std::to_string(*uses.registers) : "",
        uses.local_bytes ? format_bytes(*uses.local_bytes) : "",
        record.bytes ? format_bytes(*record.bytes) : "",
        record.name + tiles_and_metrics(record),
    });
  }
  return table.render();
}

std::string launches(std::uint64_t count) {
  return fmt::format("{} launch{}", count, count == 1 ? "" : "es");
}

}  // namespace oclze
