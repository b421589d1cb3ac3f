#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "trace/site.hpp"

namespace oclze::recording {

/// Identifies a track within its process: a queue, an immediate list, or one tile's share of
/// either.
struct QueueTrack {
  std::optional<std::uint32_t> tile;
  std::string device;
  trace::DevicePlace place;
  Api api{};
  std::uint64_t queue = 0;
  bool in_order = false;

  auto operator<=>(const QueueTrack&) const = default;
};

/// Gives nothing for a build or a host call, which belongs on its thread's track.
std::optional<QueueTrack> queue_track_of(const trace::Site& site);

/// Spreads a track's slices over lanes, so that the slices of one lane never overlap.
///
/// Slices that come in the order of their starts take the fewest lanes possible. They may also come
/// in the order of a recording's file, where each thread's are ahead by up to a chunk. Memory is
/// bounded, since each lane forgets the gaps that are older than that.
class Lanes {
 public:
  struct Placement {
    std::size_t lane;
    std::uint64_t start_ns;
    std::uint64_t end_ns;
  };

  /// An in-order queue has one lane. Its slices overlap only through errors of the clocks, so one
  /// that does is cut to fit.
  explicit Lanes(bool in_order = false) : in_order_(in_order) {}

  /// Puts a slice from this thread in the lowest lane that has room. That may be a new one.
  Placement place(std::uint64_t start_ns, std::uint64_t end_ns, std::uint32_t thread = 0);

 private:
  /// Maps the start of each busy span to its end.
  using BusySpans = std::map<std::uint64_t, std::uint64_t>;

  bool take(BusySpans& lane, std::uint64_t start_ns, std::uint64_t end_ns) const;
  static Placement fitted(const BusySpans& lane, std::uint64_t start_ns, std::uint64_t end_ns);

  bool in_order_;
  std::vector<BusySpans> lanes_;
  std::set<std::uint32_t> threads_;
};

}  // namespace oclze::recording
