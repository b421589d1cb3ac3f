#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "trace/site.hpp"

namespace oclze::recording {

/// Identifies a track within its process: a queue, an immediate list, or one tile's share of
/// either.
struct QueueTrack {
  std::optional<std::uint32_t> tile;
  std::string device;
  Api api{};
  std::uint64_t queue = 0;

  auto operator<=>(const QueueTrack&) const = default;
};

/// Gives nothing for a build or a host call, which belongs on its thread's track.
std::optional<QueueTrack> queue_track_of(const trace::Site& site);

/// Spreads a track's slices over lanes, so that the slices of one lane never overlap.
///
/// Slices may come in any order, and memory is bounded: each lane forgets its oldest gaps. Slices
/// that come in the order of their starts take the fewest lanes possible.
class Lanes {
 public:
  /// Gives the number of the lowest lane that has room. That may be a new one.
  std::size_t place(std::uint64_t start_ns, std::uint64_t end_ns);

 private:
  /// Maps the start of each busy span to its end.
  using BusySpans = std::map<std::uint64_t, std::uint64_t>;

  static bool take(BusySpans& lane, std::uint64_t start_ns, std::uint64_t end_ns);

  std::vector<BusySpans> lanes_;
};

}  // namespace oclze::recording
