#pragma once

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

  Result<void> sample();
  bool empty() const;
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  explicit Counters(Watch watch) : watch_(std::move(watch)), notes_(watch_.notes()) {}
  Result<void> write(const std::vector<Sample>& samples) const;

  Watch watch_;
  /// One a device. Null for one that is not sampled here.
  std::vector<std::unique_ptr<trace::CounterWriter>> writers_;
  std::vector<std::string> notes_;
};

}  // namespace oclze::monitor
