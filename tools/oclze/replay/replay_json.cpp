#include <cmath>

#include "names/demangle.hpp"
#include "replay/replay.hpp"
#include "report/json.hpp"

namespace oclze::replay {
namespace {

using report::Json;
using report::or_null;

Json described(const Difference& difference) {
  return {{"argument", or_null(difference.argument)},
          {"label", difference.label},
          {"type", difference.type},
          {"elements", difference.elements},
          {"within_tolerance", difference.is_tolerated},
          {"count", difference.count},
          {"first_index", difference.first_index},
          {"first_expected", difference.first_expected},
          {"first_found", difference.first_found},
          {"largest_error", or_null(difference.largest_error)},
          {"largest_relative_error", or_null(difference.largest_relative_error)}};
}

Json described(const Outcome& outcome) {
  Json differences = Json::array();
  for (const Difference& each : outcome.differences) differences.push_back(described(each));
  return {{"verdict", to_string(outcome.verdict)},
          {"median_ns", or_null(median_of(outcome.times_ns))},
          {"repeats", outcome.times_ns.size()},
          {"failure", or_null(outcome.failure)},
          {"differences", differences},
          {"registers", or_null(outcome.resources.registers)},
          {"spill_bytes", or_null(outcome.resources.spill_bytes)},
          {"simd", or_null(outcome.resources.simd_width)},
          {"notes", outcome.notes}};
}

Json described(const Fault& fault) {
  Json places = Json::array();
  for (const FaultPlace& place : fault.places) {
    places.push_back({{"file", place.file.empty() ? Json() : Json(place.file)},
                      {"line", or_null(place.line)},
                      {"code", place.code},
                      {"work_item", place.work_item.empty() ? Json() : Json(place.work_item)}});
  }
  return {
      {"kind", fault.kind}, {"message", fault.message}, {"count", fault.count}, {"places", places}};
}

Json described(const Result<Check>& result, std::optional<std::uint64_t> ns) {
  const Check check = result.value_or({});
  Json faults = Json::array();
  for (const Fault& fault : check.faults) faults.push_back(described(fault));
  const Operations& work = check.operations;
  const auto count = [&](double value) {
    return check.groups > 0 ? Json(std::llround(value)) : Json();
  };
  const auto rate = [&](double value) {
    return check.groups > 0 && ns > 0U ? Json(value * 1e9 / static_cast<double>(*ns)) : Json();
  };
  return {{"failure", result ? Json() : Json(result.error().message)},
          {"faults", faults},
          {"groups", count(static_cast<double>(check.groups))},
          {"groups_run", count(static_cast<double>(check.groups_run))},
          {"scaled", check.groups_run < check.groups},
          {"flops", count(work.fewest_flops)},
          {"most_flops", count(work.most_flops)},
          {"bytes_read", count(work.bytes_read)},
          {"bytes_written", count(work.bytes_written)},
          {"uncounted", work.uncounted},
          {"flops_per_second", rate(work.fewest_flops)},
          {"bytes_per_second", rate(work.bytes_read + work.bytes_written)}};
}

Json described(const Replayed& replayed) {
  const capture::Launch& launch = replayed.launch;
  const Outcome& outcome = replayed.outcome();
  Json all{{"name", demangled(launch.kernel)},
           {"symbol", launch.kernel},
           {"number", launch.number},
           {"capture", replayed.folder},
           {"device", replayed.device.empty() ? Json() : Json(replayed.device)},
           {"captured_ns", or_null(launch.duration_ns)},
           {"recorded_ns", or_null(replayed.recorded_ns)},
           {"missing", launch.missing}};
  all.update(described(outcome));
  all["baseline"] = replayed.changed ? described(replayed.baseline) : Json();
  if (!outcome.baseline_times_ns.empty()) {
    all["baseline"].update({{"median_ns", or_null(median_of(outcome.baseline_times_ns))},
                            {"repeats", outcome.baseline_times_ns.size()}});
  }
  const auto ratio = outcome.ratio();
  all["ratio"] =
      ratio ? Json{{"value", ratio->value}, {"low", ratio->low}, {"high", ratio->high}} : Json();
  all["check"] = replayed.check ? described(*replayed.check, median_of(outcome.times_ns)) : Json();
  return all;
}

}  // namespace

std::string replay_json(const std::vector<Replayed>& all) {
  Json launches = Json::array();
  for (const Replayed& each : all) launches.push_back(described(each));
  return report::to_text({{"version", 1}, {"launches", launches}});
}

}  // namespace oclze::replay
