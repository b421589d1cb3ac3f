#include "probe/results.hpp"

#include <fmt/format.h>

#include "base/units.hpp"
#include "report/json.hpp"

namespace oclze::probe {

threads::Facts facts_of(const Run& run, const ThreadSummary& summary) {
  const char* member = run.marks.min_lanes ? "thread" : "work-item";
  threads::Facts facts{
      {"Device", run.device.name},
      {"Launch", fmt::format("{} x {} {}{}, {} steps each", run.groups, run.threads_per_group,
                             member, run.threads_per_group == 1 ? "" : "s", run.work)}};
  for (auto& fact : threads::facts_of(summary, run.marks)) {
    const bool is_span = fact.first == "Span";
    facts.push_back(std::move(fact));
    if (is_span && run.event_ns) facts.emplace_back("Event time", format_duration(*run.event_ns));
  }
  return facts;
}

std::string run_json(const Run& run, const ThreadSummary& summary) {
  using report::or_null;
  return report::to_text({{"version", 1},
                          {"device", run.device.name},
                          {"groups", run.groups},
                          {"threads_per_group", run.threads_per_group},
                          {"work", run.work},
                          {"event_ns", or_null(run.event_ns)},
                          {"tick_ns", or_null(run.marks.tick_ns)},
                          {"shared_clock", run.marks.shared_clock},
                          {"threads", summary.threads},
                          {"too_short", summary.too_short},
                          {"units", or_null(run.marks.units)},
                          {"units_used", summary.units},
                          {"span_ticks", summary.span},
                          {"min_ticks", summary.min_duration},
                          {"median_ticks", summary.median_duration},
                          {"max_ticks", summary.max_duration},
                          {"peak_resident", summary.peak_resident},
                          {"mean_resident", summary.mean_resident},
                          {"resident", summary.resident},
                          {"waves", summary.waves},
                          {"thread_imbalance", summary.thread_imbalance},
                          {"unit_imbalance", summary.unit_imbalance},
                          {"tail_ticks", summary.tail}});
}

void write_csv(const Run& run, std::ostream& out) {
  const bool has_slots = !run.marks.slot_name.empty();
  out << fmt::format(
      "dispatch,group,thread,{}{},unit,slot,start,end,unit_start,unit_end,raw_start,raw_end\n",
      fmt::join(run.marks.id_names, ","), has_slots ? ',' + run.marks.slot_name : "");
  for (const HardwareThread& thread : run.times.threads) {
    const ExecutionUnit& unit = run.times.units[thread.unit];
    const std::uint64_t unit_start = thread.raw_start - unit.first_raw_start;
    out << fmt::format("{},{},{},{}{},{},{},{},{},{},{},{},{}\n", thread.dispatch_index,
                       thread.group, thread.thread_in_group, fmt::join(unit.ids, ","),
                       has_slots ? fmt::format(",{}", thread.hardware_slot) : "", thread.unit,
                       thread.slot, thread.start, thread.end, unit_start,
                       unit_start + (thread.end - thread.start), thread.raw_start, thread.raw_end);
  }
}

}  // namespace oclze::probe
