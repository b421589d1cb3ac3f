#include "report/explanation.hpp"

namespace oclze::report {
namespace {

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class Item, class Describe>
Json list_of(const std::vector<Item>& items, const Describe& describe_item) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(describe_item(item));
  return list;
}

Json describe_parts(const recording::PartTimes& times,
                    const recording::PartTimes* estimated = nullptr) {
  Json parts = Json::array();
  for (std::size_t i = 0; i < times.ns.size(); ++i) {
    parts.push_back({{"name", recording::part_names.at(i)}, {"ns", times.ns.at(i)}});
    if (estimated != nullptr) parts.back()["estimated_ns"] = estimated->ns.at(i);
  }
  return parts;
}

Json describe_wall(const recording::Wall& wall) {
  const auto call = [](const recording::CallTime& time) {
    return Json{{"name", time.name}, {"ns", time.ns}};
  };
  const auto gap = [&](const recording::Gap& idle) {
    return Json{{"start_ns", idle.start_ns},          {"ns", idle.ns},
                {"after", text_or_null(idle.after)},  {"before", text_or_null(idle.before)},
                {"host", host_activity(idle, wall)},  {"call", text_or_null(idle.call)},
                {"parts", describe_parts(idle.parts)}};
  };
  return {{"elapsed_ns", wall.elapsed_ns},   {"parts", describe_parts(wall.parts, &wall.estimated)},
          {"startup_ns", wall.startup_ns},   {"driver_calls", list_of(wall.driver_calls, call)},
          {"gaps", list_of(wall.gaps, gap)}, {"caveats", wall.caveats}};
}

Json describe_finding(const recording::Finding& finding) {
  return {{"rule", finding.rule}, {"message", finding.message}, {"saving_ns", finding.saving_ns}};
}

Json describe_failures(const std::vector<recording::FailedCalls>& failures, bool probes) {
  Json list = Json::array();
  for (const recording::FailedCalls& calls : failures) {
    if (calls.is_probe != probes) continue;
    list.push_back({{"call", calls.call},
                    {"status", calls.status},
                    {"count", calls.count},
                    {"kernel", text_or_null(calls.kernel)},
                    {"message", text_or_null(calls.message)},
                    {"first_ns", calls.first_ns}});
  }
  return list;
}

Json describe_memory(const recording::MemoryUse& memory) {
  const auto level = [](const recording::MemoryLevel& each) {
    return Json{{"at_ns", each.at_ns}, {"bytes", each.bytes}};
  };
  const auto objects = [](const recording::Unreleased& each) {
    return Json{{"call", each.call},
                {"count", each.count},
                {"bytes_each", each.bytes_each},
                {"on_device", each.on_device},
                {"first_ns", each.first_ns}};
  };
  return {{"peak_bytes", memory.peak_bytes},
          {"peak_at_ns", memory.peak_at_ns},
          {"live_bytes", memory.live_bytes},
          {"allocations", memory.allocations},
          {"unreleased", list_of(memory.unreleased, objects)},
          {"course", list_of(memory.course, level)}};
}

Json describe_range(const recording::RangeTotals& range) {
  const auto kernel = [](const recording::KernelInRange& each) {
    return Json{
        {"label", each.label}, {"launches", each.launches}, {"device_ns", or_null(each.device_ns)}};
  };
  return {{"name", range.name},
          {"count", range.count},
          {"host_ns", range.host_ns},
          {"launches", range.launches},
          {"device_ns", or_null(range.device_ns)},
          {"estimated", range.is_estimate},
          {"kernels", list_of(range.kernels, kernel)}};
}

Json describe_metric(const recording::MetricTotals& metric) {
  return {{"kernel", metric.kernel},     {"name", metric.name},   {"units", metric.units},
          {"launches", metric.launches}, {"mean", metric.mean()}, {"min", metric.least},
          {"max", metric.most}};
}

}  // namespace

Json describe(const recording::Explanation& explanation) {
  return {{"wall", describe_wall(explanation.wall)},
          {"findings", list_of(explanation.findings, describe_finding)},
          {"errors", describe_failures(explanation.failures, false)},
          {"probes", describe_failures(explanation.failures, true)},
          {"memory", explanation.memory ? describe_memory(*explanation.memory) : Json()},
          {"ranges", list_of(explanation.ranges, describe_range)},
          {"metrics", list_of(explanation.metrics, describe_metric)}};
}

}  // namespace oclze::report
