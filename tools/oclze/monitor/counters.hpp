#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "monitor/watch.hpp"
#include "trace/counters.hpp"

namespace oclze::monitor {

/// Writes the gauges of each device and tile to a recording.
class Counters {
 public:
  /// Takes the first sample. A device that another rank of the job samples is left to that one.
  static Result<Counters> open(const fs::path& recording);

  /// Energy counters move in steps of up to a joule, so a mean over a short time may be far off.
  Result<void> sample(bool with_means);
  bool empty() const { return writers_.empty(); }
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  explicit Counters(Watch watch) : watch_(std::move(watch)), notes_(watch_.notes()) {}
  Result<void> write(const std::vector<Sample>& samples, bool with_means) const;

  Watch watch_;
  /// Maps a device's number to the writer of its file.
  std::map<std::size_t, std::unique_ptr<trace::CounterWriter>> writers_;
  std::vector<std::string> notes_;
};

}  // namespace oclze::monitor
