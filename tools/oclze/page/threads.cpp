#include "page/threads.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "page/document.hpp"
#include "page/lanes.hpp"
#include "probe/results.hpp"

namespace oclze::page {
namespace {

/// A slice's key is its group times this, plus its thread.
constexpr std::uint64_t threads_a_key = 1 << 16;

std::vector<LaneGroup> lanes_of(const probe::Run& run) {
  std::vector<LaneGroup> groups;
  groups.reserve(run.times.units.size());
  for (const ExecutionUnit& unit : run.times.units) {
    groups.push_back({fmt::format("{} {}", run.marks.unit_name, fmt::join(unit.ids, ".")),
                      std::vector<Lane>(unit.slots)});
  }
  for (const HardwareThread& thread : run.times.threads) {
    groups[thread.unit].lanes[thread.slot].push_back(
        {thread.start, thread.end, thread.group * threads_a_key + thread.thread_in_group});
  }
  for (LaneGroup& group : groups) {
    for (Lane& lane : group.lanes) {
      std::ranges::sort(lane, {},
                        [](const Slice& slice) { return std::pair(slice.start, slice.end); });
    }
  }
  return groups;
}

}  // namespace

Result<void> write_threads(const probe::Run& run, std::ostream& out) {
  constexpr std::size_t residency_parts = 4000;
  const auto summary = OCLZE_TRY(summarize_threads(run.times, residency_parts));
  report::Json facts = report::Json::array();
  for (const auto& [label, value] : probe::facts_of(run, summary))
    facts.push_back({{"label", label}, {"value", value}});
  const report::Json about{{"facts", facts},
                           {"tick_ns", report::or_null(run.marks.tick_ns)},
                           {"threads_a_key", threads_a_key},
                           {"tail", summary.tail},
                           {"peak_resident", summary.peak_resident},
                           {"resident", summary.resident}};
  write_document(out, Kind::threads, [&] {
    out << R"({"about":)" << embeddable(about) << R"(,"groups":)";
    write_lanes(out, lanes_of(run));
    out << '}';
  });
  return {};
}

}  // namespace oclze::page
