#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "trace/ledger.hpp"

/// A device's samples in a recording. docs/formats/recording.md describes the file.
namespace oclze::trace {

struct CounterTrack {
  std::string name;
  std::string unit;
  /// A value covers the time since the sample before, and not the moment of its own.
  bool is_mean = false;
};

struct CounterHeader {
  std::string host;
  /// One moment on two clocks: the one that the samples use, and the calendar's.
  std::uint64_t started_ns = 0;
  std::uint64_t started_unix_ns = 0;
  std::vector<CounterTrack> tracks;
};

class CounterWriter {
 public:
  /// Null if another process already samples the device of this name on this host.
  static Result<std::unique_ptr<CounterWriter>> create(const fs::path& recording,
                                                       std::string_view device,
                                                       const CounterHeader& header);
  CounterWriter(fs::path path, Ledger ledger);

  /// Takes a value for each track. Fails, and ends the file, once the recording has no more room.
  Result<void> add(std::uint64_t now_ns, std::span<const std::optional<double>> values) const;

 private:
  fs::path path_;
  Descriptor file_;
  Ledger ledger_;
};

struct CounterFile {
  fs::path path;
  CounterHeader header;
};

/// Reads only the headers. A damaged file is left out, with a warning. One from a newer release is
/// an error.
Result<std::vector<CounterFile>> find_counter_files(const fs::path& recording,
                                                    std::vector<std::string>& warnings);

/// Gives each known value, with the time from which it holds.
using CounterSink = std::function<void(const CounterTrack&, std::uint64_t ns, double value)>;
void read_counters(const CounterFile& file, const CounterSink& sink,
                   std::vector<std::string>& warnings);

}  // namespace oclze::trace
