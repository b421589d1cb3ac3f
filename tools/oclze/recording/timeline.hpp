#pragma once

#include <cstdint>
#include <map>
#include <variant>
#include <vector>

#include "recording/origins.hpp"
#include "recording/summarizer.hpp"
#include "recording/tracks.hpp"

namespace oclze::recording {

struct Slice {
  std::uint64_t start;
  std::uint64_t end;
  /// Says what ran. In a Timeline it is the position of the command's row in the summary.
  std::uint64_t key;
};

/// A lane's slices are in the order of time, and do not overlap.
using Lane = std::vector<Slice>;

/// Counts the commands that took each time. Bin n starts at 2^(n / 64) ns.
using Histogram = std::map<int, std::uint64_t>;
inline constexpr int bins_an_octave = 64;

struct Track {
  /// A track belongs to a host thread, which has this id, or to a queue.
  using Owner = std::variant<std::uint32_t, QueueTrack>;

  /// The position of the track's process in the summary.
  std::size_t process;
  Owner owner;
  /// A queue whose commands have no times has no lane.
  std::vector<Lane> lanes;
  /// The label of a queue's device.
  std::string device;
};

/// A recording's timed commands in the order of time, which counts from the recording's start.
struct Timeline {
  /// The tracks are ordered by process, and then by owner.
  std::vector<Track> tracks;
  /// Counts the commands that came after the most that were asked for.
  std::uint64_t left_out = 0;
  /// Each row of the summary has a histogram, which includes the commands that were left out.
  std::vector<Histogram> histograms;
};

/// Computes a Timeline. It holds every slice, so only a reader that needs time order asks for it.
class TimelineBuilder final : public Listener {
 public:
  /// The slices' keys will refer to the rows of `summarizer`, which must be on the same walk.
  TimelineBuilder(const trace::Recording& recording, Catalogue& catalogue, Summarizer& summarizer,
                  std::size_t most_slices)
      : origins_(origins_of(recording.processes)),
        catalogue_(catalogue),
        summarizer_(summarizer),
        room_(most_slices) {}

  void begin_process(const trace::Process& process) override {
    origin_ = origins_.at(process.host);
  }
  trace::CommandSink sink_for(const trace::Site& site) override;
  void end_process() override;

  Timeline finish(const Summary& summary) &&;

 private:
  Origins origins_;
  Catalogue& catalogue_;
  Summarizer& summarizer_;
  std::size_t room_;
  /// Until `finish`, keys and histograms go by the rows' ids.
  Timeline timeline_;
  std::vector<const Device*> device_of_track_;

  // These four describe the process that is being read.
  std::size_t process_ = 0;
  Origin origin_;
  std::map<Track::Owner, std::vector<Slice>> slices_;
  std::map<Track::Owner, const Device*> devices_;
};

}  // namespace oclze::recording
