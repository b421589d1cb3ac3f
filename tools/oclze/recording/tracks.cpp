#include "recording/tracks.hpp"

namespace oclze::recording {

std::optional<QueueTrack> queue_track_of(const trace::Site& site) {
  if (!runs_on_queue(site.activity)) return std::nullopt;
  return QueueTrack{site.tile, site.device, site.api, site.queue};
}

std::size_t Lanes::place(std::uint64_t start_ns, std::uint64_t end_ns) {
  for (std::size_t lane = 0;; ++lane) {
    if (lane == lanes_.size()) lanes_.emplace_back();
    if (take(lanes_[lane], start_ns, end_ns)) return lane;
  }
}

bool Lanes::take(BusySpans& lane, std::uint64_t start_ns, std::uint64_t end_ns) {
  constexpr std::size_t most_spans = 1 << 16;
  // Most slices come after all that the lane has, and need no search.
  const bool is_last = lane.empty() || lane.rbegin()->first < end_ns;
  const auto after = is_last ? lane.end() : lane.lower_bound(end_ns);
  if (after != lane.begin() && std::prev(after)->second > start_ns) return false;
  if (end_ns > start_ns) lane.emplace_hint(after, start_ns, end_ns);
  if (lane.size() > most_spans) {
    // Merging the two oldest spans gives up the gap between them.
    const auto second = std::next(lane.begin());
    lane.begin()->second = second->second;
    lane.erase(second);
  }
  return true;
}

}  // namespace oclze::recording
