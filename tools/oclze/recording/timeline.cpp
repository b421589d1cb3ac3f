#include "recording/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oclze::recording {
namespace {

std::vector<Lane> in_lanes(std::vector<Slice> slices, const Track::Owner& owner) {
  const auto earlier = [](const Slice& a, const Slice& b) {
    return a.start != b.start ? a.start < b.start : a.end < b.end;
  };
  if (!std::is_sorted(slices.begin(), slices.end(), earlier))
    std::sort(slices.begin(), slices.end(), earlier);
  std::vector<Lane> lanes;
  const auto* queue = std::get_if<QueueTrack>(&owner);
  Lanes placement(queue != nullptr && queue->in_order);
  for (const Slice& slice : slices) {
    const auto [lane, start, end] = placement.place(slice.start, slice.end);
    if (lane == lanes.size()) lanes.emplace_back();
    lanes[lane].push_back({start, end, slice.key});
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
  if (track) devices_[*track] = catalogue_.device_of(site);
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
  for (auto& [owner, slices] : std::exchange(slices_, {})) {
    timeline_.tracks.push_back({process_, owner, in_lanes(std::move(slices), owner)});
    device_of_track_.push_back(devices_[owner]);
  }
  devices_.clear();
  ++process_;
}

Timeline TimelineBuilder::finish(const Summary& summary) && {
  std::vector<Histogram> by_id = std::exchange(timeline_.histograms, {});
  std::vector<std::uint64_t> positions(by_id.size());
  for (const Row& row : summary.rows) {
    positions[row.id] = timeline_.histograms.size();
    timeline_.histograms.push_back(std::move(by_id[row.id]));
  }
  for (std::size_t i = 0; i < device_of_track_.size(); ++i) {
    if (device_of_track_[i] != nullptr) timeline_.tracks[i].device = device_of_track_[i]->label;
  }
  for (Track& track : timeline_.tracks) {
    for (Lane& lane : track.lanes) {
      for (Slice& slice : lane) slice.key = positions[slice.key];
    }
  }
  return std::move(timeline_);
}

}  // namespace oclze::recording
