#include "recording/tracks.hpp"

#include <algorithm>

namespace oclze::recording {

std::optional<QueueTrack> queue_track_of(const trace::Site& site) {
  if (!runs_on_queue(site.activity)) return std::nullopt;
  return QueueTrack{site.tile, site.device, site.place,
                    site.api,  site.queue,  site.in_order && !site.tile};
}

Lanes::Placement Lanes::place(std::uint64_t start_ns, std::uint64_t end_ns, std::uint32_t thread) {
  constexpr std::size_t most_threads = 256;
  if (threads_.size() < most_threads) threads_.insert(thread);
  for (std::size_t lane = 0;; ++lane) {
    if (lane == lanes_.size()) lanes_.emplace_back();
    if (take(lanes_[lane], start_ns, end_ns)) return {lane, start_ns, end_ns};
    if (!in_order_) continue;
    const Placement placement = fitted(lanes_[lane], start_ns, end_ns);
    take(lanes_[lane], placement.start_ns, placement.end_ns);
    return placement;
  }
}

Lanes::Placement Lanes::fitted(const BusySpans& lane, std::uint64_t start_ns,
                               std::uint64_t end_ns) {
  auto after = lane.upper_bound(start_ns);
  const std::uint64_t start =
      after != lane.begin() ? std::max(start_ns, std::prev(after)->second) : start_ns;
  const std::uint64_t end = after != lane.end() ? std::min(end_ns, after->first) : end_ns;
  return {0, start, std::max(start, end)};
}

bool Lanes::take(BusySpans& lane, std::uint64_t start_ns, std::uint64_t end_ns) const {
  const std::size_t most_spans = (threads_.size() + 3) * (trace::largest_chunk / 16);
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
