#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <oclze/profile_record.hpp>

#include "base/files.hpp"
#include "trace/ending.hpp"
#include "trace/events.hpp"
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
  Ending ending;
  std::uint32_t version = 0;
  /// The offset at which the last chunk ended when the header was read.
  std::uint64_t size = 0;
  /// True if it is certain that nothing writes to the file any more.
  bool is_finished = false;
  /// The time at which it called `exit`, or 0.
  std::uint64_t exited_ns = 0;
  /// These span the program that `oclze run` started, or else the process from its first call to
  /// its `exit`. The end is 0 if it is not known.
  std::uint64_t run_start_ns = 0;
  std::uint64_t run_end_ns = 0;
};

/// A program that `oclze run` started, and that has ended.
struct EndedProgram {
  std::uint32_t pid = 0;
  std::optional<std::uint64_t> rank;
  Ending ending;
};

/// A recording's processes, by rank and then by age, and what was wrong with it so far.
struct Recording {
  std::vector<Process> processes;
  std::vector<EndedProgram> ended_programs;
  /// Counts the dropped records of all processes, also of those that have no file.
  std::uint64_t dropped = 0;
  /// Each warning is about damage, and each note about something that was never recorded.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
};

/// Reads only the files' headers. Fails if it is no recording, or one from a newer release.
Result<Recording> open_recording(const fs::path& folder);

/// Reads one file's header. Damage that leaves the rest readable is added to `warnings`.
Result<Process> open_process(const fs::path& path, std::vector<std::string>& warnings);

/// Something that the driver did not refuse.
struct Command {
  std::uint32_t thread = 0;
  State state{};
  /// Unless the state is `timed`, only `queued_ns` holds.
  Timestamps times;
  std::optional<std::uint64_t> bytes;
  Pick pick{};
  /// The level of the command's Draw.
  std::uint8_t level = 0;
  /// If it is not 0, this stands for so many commands of which nothing else is known.
  std::uint64_t only_counted = 0;
  /// Names the ranges that were open on its thread, the innermost last.
  std::span<const std::string> ranges;

  bool unfinished() const { return !is_settled(state); }
};

/// Takes the commands of one site.
using CommandSink = std::function<void(const Command&)>;
using SinkMaker = std::function<CommandSink(const Site&)>;
/// Takes an event, and the thread that recorded it. A range comes whole, once it has ended.
using EventSink = std::function<void(std::uint32_t thread, const Event&)>;

struct Notes {
  /// The processes' own notes, and a warning for any damage.
  std::vector<std::string> texts;
  bool is_damaged = false;
};

/// Streams a process's commands, also while it is writing them. `sink_for` is asked each time that
/// a site is described.
Notes read_commands(const Process& process, const SinkMaker& sink_for,
                    const EventSink& on_event = {});

}  // namespace oclze::trace
