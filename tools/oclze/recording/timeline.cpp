#include "recording/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oclze::recording {
namespace {

std::vector<Lane> in_lanes(std::vector<Slice> slices) {
  const auto earlier = [](const Slice& a, const Slice& b) {
    return a.start != b.start ? a.start < b.start : a.end < b.end;
  };
  if (!std::is_sorted(slices.begin(), slices.end(), earlier))
    std::sort(slices.begin(), slices.end(), earlier);
  std::vector<Lane> lanes;
  Lanes placement;
  for (const Slice& slice : slices) {
    const std::size_t lane = placement.place(slice.start, slice.end);
    if (lane == lanes.size()) lanes.emplace_back();
    lanes[lane].push_back(slice);
  }
  return lanes;
}

}  // namespace

trace::CommandSink TimelineBuilder::sink_for(const trace::Site& site) {
  const auto row = summarizer_.row_id(site);
  if (!row) return {};
  if (timeline_.histograms.size() <= *row) timeline_.histograms.resize(*row + 1);
  const auto track = queue_track_of(site);
  std::vector<Slice>* queue = track ? &slices_[*track] : nullptr;
  return [this, queue, key = *row](const trace::Command& command) {
    if (command.state != trace::State::timed) return;
    const Timestamps& times = command.times;
    const double ns = std::max(static_cast<double>(times.end_ns - times.start_ns), 1.0);
    ++timeline_.histograms[key][static_cast<int>(std::log2(ns) * bins_an_octave)];
    if (room_ == 0) {
      ++timeline_.left_out;
      return;
    }
    --room_;
    const std::uint64_t start = origin_.until(times.start_ns);
    (queue != nullptr ? *queue : slices_[command.thread])
        .push_back({start, std::max(start, origin_.until(times.end_ns)), key});
  };
}

void TimelineBuilder::end_process() {
  for (auto& [owner, slices] : std::exchange(slices_, {}))
    timeline_.tracks.push_back({process_, owner, in_lanes(std::move(slices))});
  ++process_;
}

Timeline TimelineBuilder::finish(const Summary& summary) && {
  std::vector<Histogram> by_id = std::exchange(timeline_.histograms, {});
  std::vector<std::uint64_t> positions(by_id.size());
  for (const Row& row : summary.rows) {
    positions[row.id] = timeline_.histograms.size();
    timeline_.histograms.push_back(std::move(by_id[row.id]));
  }
  for (Track& track : timeline_.tracks) {
    for (Lane& lane : track.lanes) {
      for (Slice& slice : lane) slice.key = positions[slice.key];
    }
  }
  return std::move(timeline_);
}

}  // namespace oclze::recording
