#include "page/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "profile/lanes.hpp"
#include "report/origins.hpp"

namespace oclze::page {
namespace {

LaneGroup pack(std::string name, std::vector<Slice> slices) {
  const auto earlier = [](const Slice& a, const Slice& b) {
    return a.start != b.start ? a.start < b.start : a.end < b.end;
  };
  if (!std::is_sorted(slices.begin(), slices.end(), earlier))
    std::sort(slices.begin(), slices.end(), earlier);
  LaneGroup group{std::move(name)};
  LanePacker packer;
  for (const Slice& slice : slices) {
    const std::uint32_t lane = packer.add(slice.start, slice.end);
    group.lanes.resize(packer.lanes());
    group.lanes[lane].push_back(slice);
  }
  return group;
}

class TimelineReader {
 public:
  TimelineReader(const report::Summary& summary, report::Grouping grouping) : grouping_(grouping) {
    for (const report::Row& row : summary.rows) rows_.emplace(key_of(row, grouping), rows_.size());
    timeline_.histograms.resize(summary.rows.size());
  }

  void add(const trace::Process& process, report::Origin origin, const std::string& prefix) {
    read_commands(process, [&](const trace::Site& site) { return sink_for(site, origin); });
    for (auto& [thread, slices] : std::exchange(threads_, {})) {
      add_group(fmt::format("{}host thread {}", prefix, thread), std::move(slices));
    }
    std::size_t number = 0;
    for (auto& [queue, slices] : std::exchange(queues_, {})) {
      const auto& [tile, device, api, handle] = queue;
      const std::string place =
          tile ? fmt::format("tile {}", *tile) : fmt::format("queue {}", ++number);
      add_group(fmt::format("{}{}, {}", prefix, place, device), std::move(slices));
    }
  }

  Timeline finish() { return std::move(timeline_); }

 private:
  trace::CommandSink sink_for(const trace::Site& site, report::Origin origin) {
    // Without a row it is a tile's share that was not asked for, or newer than the summary.
    const auto row = rows_.find(report::key_of(site, grouping_));
    if (row == rows_.end()) return [](const trace::Command& /*left out*/) {};
    std::vector<Slice>* queue = runs_on_queue(site.activity)
                                    ? &queues_[{site.tile, site.device, site.api, site.queue}]
                                    : nullptr;
    return [this, origin, queue, key = row->second](const trace::Command& command) {
      if (command.state != trace::State::timed) return;
      const Timestamps& times = command.times;
      const double ns = std::max(static_cast<double>(times.end_ns - times.start_ns), 1.0);
      ++timeline_.histograms[key][static_cast<int>(std::log2(ns) * bins_an_octave)];
      if (slices_ == most_slices) {
        ++timeline_.left_out;
        return;
      }
      ++slices_;
      const std::uint64_t start = origin.until(times.start_ns);
      (queue != nullptr ? *queue : threads_[command.thread])
          .push_back({start, std::max(start, origin.until(times.end_ns)), key});
    };
  }

  void add_group(std::string name, std::vector<Slice> slices) {
    if (!slices.empty()) timeline_.groups.push_back(pack(std::move(name), std::move(slices)));
  }

  using Queue = std::tuple<std::optional<std::uint32_t>, std::string, Api, std::uint64_t>;

  report::Grouping grouping_;
  std::map<report::RowKey, std::size_t> rows_;
  /// Of the process that is being read.
  std::map<Queue, std::vector<Slice>> queues_;
  std::map<std::uint32_t, std::vector<Slice>> threads_;
  std::size_t slices_ = 0;
  Timeline timeline_;
};

}  // namespace

Timeline read_timeline(const report::Summary& summary, report::Grouping grouping) {
  const auto origins = report::origins_of(summary.processes);
  TimelineReader reader(summary, grouping);
  for (const trace::Process& process : summary.processes) {
    const std::string prefix = summary.processes.size() == 1 ? ""
                               : process.rank
                                   ? fmt::format("rank {}: ", *process.rank)
                                   : fmt::format("{} {}: ", process.program, process.pid);
    reader.add(process, origins.at(process.host), prefix);
  }
  return reader.finish();
}

}  // namespace oclze::page
