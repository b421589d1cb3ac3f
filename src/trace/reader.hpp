#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <oclze/profile_record.hpp>

#include "base/files.hpp"
#include "trace/site.hpp"

namespace oclze::trace {

struct Process {
  fs::path file;
  std::string host;
  std::string program;
  std::uint32_t pid = 0;
  std::optional<std::uint64_t> rank;
  std::uint64_t started_ns = 0;
  std::uint64_t started_unix_ns = 0;
  std::uint64_t dropped = 0;
  std::uint64_t chunks = 0;
};

/// A recording's processes, by rank and then by age, and what was wrong with it so far.
struct Recording {
  std::vector<Process> processes;
  std::vector<std::string> warnings;
};

/// Reads only the files' headers. Fails if it is no recording, or one from a newer release.
Result<Recording> open_recording(const fs::path& folder);

/// Something that the driver did not refuse.
struct Command {
  std::uint32_t thread = 0;
  State state{};
  /// Unless the state is `timed`, only `queued_ns` holds.
  Timestamps times;
  std::optional<std::uint64_t> bytes;
  Pick pick{};

  bool unfinished() const { return state == State::calling || state == State::accepted; }
};

/// Takes the commands of one site.
using CommandSink = std::function<void(const Command&)>;

/// Streams a process's commands in constant memory, also while it is writing them. `sink_for` is
/// asked each time that a site is described. What is damaged is skipped. Gives the process's own
/// notes, and a warning for any damage.
std::vector<std::string> read_commands(const Process& process,
                                       const std::function<CommandSink(const Site&)>& sink_for);

}  // namespace oclze::trace
