#include "report/summary_json.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "names/demangle.hpp"
#include "report/endings.hpp"
#include "report/explanation.hpp"

namespace oclze::report {
namespace {

using trace::Activity;

Json sizes_of(const Range& range) {
  return std::vector(range.data(), range.data() + range.dimensions());
}

void add_estimate(const Row& row, Json& described) {
  const auto& estimate = row.stats.estimate;
  described["estimated"] = estimate.has_value();
  described["margin_ns"] = estimate ? or_null(estimate->margin_ns) : Json();
  described["timed_total_ns"] = row.stats.time ? Json(row.stats.time->total_ns) : Json();
}

void add_kernel_facts(const Row& row, Json& described) {
  described["symbol"] = row.symbol;
  described["cold_ns"] = or_null(row.stats.cold_ns);
  add_estimate(row, described);
  described["simd"] = or_null(row.simd_width);
  described["global"] = row.shape ? sizes_of(row.shape->global) : Json();
  described["local"] = row.shape && row.shape->local ? sizes_of(*row.shape->local) : Json();
  described["tile"] = or_null(row.tile);
  Json& builds = described["builds"] = Json::array();
  for (const std::uint64_t id : row.builds) builds.push_back(to_hex(id));
  Json& ranks = described["ranks"] = Json::array();
  for (const auto& [rank, total_ns] : row.total_ns_by_rank)
    ranks.push_back({{"rank", rank}, {"total_ns", total_ns}});
}

Json describe_process(const trace::Process& process) {
  using Kind = trace::Ending::Kind;
  constexpr std::array kinds{"", "running", "exited", "stopped", "crashed", "vanished"};
  const trace::Ending& ending = process.ending;
  const bool is_traced = !process.file.empty();
  return {{"host", is_traced ? Json(process.host) : Json()},
          {"pid", process.pid},
          {"rank", or_null(process.rank)},
          {"program", is_traced ? Json(process.program) : Json()},
          {"ending", word_or_null(kinds.at(static_cast<std::size_t>(ending.kind)))},
          {"exit_code", ending.kind == Kind::exited ? Json(ending.number) : Json()},
          {"signal", ending.by_signal() ? Json(signal_name(ending.number)) : Json()}};
}

Json describe_abrupt_ends(const Summary& summary) {
  Json list = Json::array();
  for (const recording::AbruptEnd& end : summary.abrupt_ends) {
    Json described = describe_process(end.process);
    Json& in_flight = described["in_flight"] = Json::array();
    for (const auto& [name, count] : end.in_flight)
      in_flight.push_back({{"name", name}, {"count", count}});
    list.push_back(std::move(described));
  }
  return list;
}

Json describe_changes(const recording::Explanation& explanation) {
  Json list = Json::array();
  for (const recording::ChangeTotals& each : explanation.changes) {
    list.push_back({{"kernel", each.kernel.empty() ? Json() : Json(demangled(each.kernel))},
                    {"change", each.description},
                    {"applied", each.applied},
                    {"left_out", or_null(each.left_out)},
                    {"failure", or_null(each.failure)}});
  }
  return list;
}

Json describe_captures(const Summary& summary) {
  Json list = Json::array();
  for (const recording::Captured& each : summary.captures) {
    list.push_back({{"name", demangled(each.symbol)},
                    {"number", each.number},
                    {"folder", each.folder},
                    {"can_replay", each.can_replay},
                    {"missing", each.missing}});
  }
  return list;
}

}  // namespace

Json describe(const Row& row) {
  const auto time = row.durations();
  const auto figure = [&](std::uint64_t Durations::*member) {
    return time ? Json(*time.*member) : Json();
  };
  Json described{{"name", row.name},
                 {"calls", row.stats.calls},
                 {"timed", time ? row.stats.time->count : 0},
                 {"total_ns", figure(&Durations::total_ns)},
                 {"min_ns", figure(&Durations::min_ns)},
                 {"mean_ns", figure(&Durations::mean_ns)},
                 {"median_ns", figure(&Durations::median_ns)},
                 {"p99_ns", figure(&Durations::p99_ns)},
                 {"max_ns", figure(&Durations::max_ns)},
                 {"unfinished", row.unfinished}};
  if (runs_on_queue(row.activity)) {
    described["total_queued_ns"] = time ? Json(row.queued_ns) : Json();
    described["total_submitted_ns"] = time ? Json(row.submitted_ns) : Json();
  }
  if (row.activity == Activity::kernel) add_kernel_facts(row, described);
  if (row.activity == Activity::transfer) {
    described["direction"] = word_or_null(recording::to_string(row.direction));
    described["bytes"] = or_null(row.bytes);
    described["bytes_per_second"] = or_null(row.bytes_per_second());
    add_estimate(row, described);
  }
  return described;
}

Json describe_variant(const Row& row) {
  const recording::Variant& variant = *row.variant;
  Json described{{"id", variant.id},
                 {"label", variant.label},
                 {"device", variant.device.empty() ? Json() : Json(variant.device)},
                 {"options", variant.input ? Json(variant.input->options) : Json()},
                 {"callers", variant.callers}};
  described.update(describe(row));
  return described;
}

Json describe(const std::vector<trace::Process>& processes) {
  Json list = Json::array();
  for (const auto& process : processes) list.push_back(describe_process(process));
  return list;
}

std::string summary_json(const Summary& summary) {
  const auto rows = [&](Activity activity) {
    Json list = Json::array();
    for (const Row* row : summary.rows_of(activity)) list.push_back(describe(*row));
    return list;
  };
  Json kernels = Json::array();
  Json unfinished = Json::array();
  const auto note_unfinished = [&](const Row& row) {
    if (row.unfinished > 0) unfinished.push_back({{"name", row.name}, {"count", row.unfinished}});
  };
  for (const Row& row : summary.by_name) {
    Json variants = Json::array();
    for (const std::size_t part : row.parts) {
      Json& variant = variants.emplace_back(describe_variant(summary.rows[part]));
      variant.erase("name");
      variant.erase("symbol");
    }
    kernels.emplace_back(describe(row))["variants"] = std::move(variants);
    note_unfinished(row);
  }
  for (const Row& row : summary.rows) {
    if (!row.variant) note_unfinished(row);
  }
  Json devices = Json::array();
  for (const auto& [name, label] : summary.devices)
    devices.push_back({{"name", name}, {"label", label}});
  Json document{{"crashed", or_null(summary.crashed())},
                {"abrupt_ends", describe_abrupt_ends(summary)},
                {"version", 1},
                {"kernels", kernels},
                {"transfers", rows(Activity::transfer)},
                {"other_commands", rows(Activity::other_command)},
                {"builds", rows(Activity::build)},
                {"host_calls", rows(Activity::host_call)},
                {"unfinished", unfinished},
                {"captures", describe_captures(summary)},
                {"dropped", summary.dropped},
                {"only_counted", summary.only_counted},
                {"devices", devices},
                {"processes", describe(summary.processes)},
                {"notes", summary.notes}};
  if (summary.explanation) document.update(describe(*summary.explanation));
  if (summary.explanation) document["changes"] = describe_changes(*summary.explanation);
  return to_text(document);
}

}  // namespace oclze::report
