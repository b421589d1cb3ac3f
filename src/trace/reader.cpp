#include "trace/reader.hpp"
#include <sys/file.h>

#include <tuple>

#include "base/error.hpp"
#include "trace/decode.hpp"
#include "trace/folder.hpp"
#include "trace/process_file.hpp"
#include "trace/records.hpp"

namespace oclze::trace {
namespace {

/// Gives what the lock on a process's file shows, for a process that has no recorded ending.
Ending::Kind ending_by_lock(const Descriptor& file) {
  if (flock(file.get(), LOCK_SH | LOCK_NB) == 0) return Ending::Kind::vanished;
  return errno == EWOULDBLOCK ? Ending::Kind::running : Ending::Kind::unknown;
}

bool is_sound(const FileHeader& header) {
  return header.identity_checksum == checksum_of(header.identity) && header.dropped.value() &&
         header.size.value() && header.ending.value() && header.exited_us.value();
}

Process decode_header(FileHeader header, Ending::Kind by_lock, std::uint64_t file_size) {
  ProcessIdentity& identity = header.identity;
  identity.host.back() = identity.program.back() = '\0';
  const auto ending = header.ending.value();
  return {.host = identity.host.data(),
          .program = identity.program.data(),
          .pid = identity.pid,
          .rank = identity.rank >= 0 ? std::optional<std::uint64_t>(identity.rank) : std::nullopt,
          .started_ns = identity.started_ns,
          .started_unix_ns = identity.started_unix_ns,
          .dropped = header.dropped.value().value_or(0),
          .ending = !ending        ? Ending()
                    : *ending != 0 ? Ending::from(*ending)
                                   : Ending{by_lock},
          .version = identity.version,
          .size = header.size.value().value_or(file_size),
          .is_finished = by_lock == Ending::Kind::vanished ||
                         (ending.value_or(0) & ending_seen_by_parent) != 0,
          .exited_ns = header.exited_us.value().value_or(0) * 1000};
}

/// The times of a program that `oclze run` started, and the ledger's name, which says for whom.
struct RunTimes {
  std::string ledger;
  std::uint64_t start_ns;
  std::uint64_t end_ns;
};

void add_run_times(const std::vector<RunTimes>& runs, Process& process) {
  process.run_start_ns = process.started_ns;
  process.run_end_ns = process.exited_ns;
  const std::string host = safe_file_name(process.host);
  for (const RunTimes& run : runs) {
    const bool is_own = process.rank && run.ledger == fmt::format("{}.rank{}", host, *process.rank);
    if (!is_own && run.ledger != host) continue;
    process.run_start_ns = std::min(process.run_start_ns, run.start_ns);
    process.run_end_ns = std::max(process.run_end_ns, run.end_ns);
  }
}

void read_ledger(const fs::path& path, Recording& recording, std::vector<RunTimes>& runs) {
  std::string buffer;
  const auto bytes = read_at(open_for_reading(path), 0, sizeof(LedgerFile), buffer);
  const auto ledger = decode<LedgerFile>(bytes);
  const auto rank = ledger.rank.value();
  const auto dropped = ledger.dropped.value();
  const auto pid = ledger.program_pid.value();
  const auto ending = ledger.program_ending.value();
  const auto start_us = ledger.program_started_us.value();
  const auto end_us = ledger.program_ended_us.value();
  if (bytes.size() < offsetof(LedgerFile, program_started_us) || ledger.magic != ledger_magic ||
      !rank || !dropped || !pid || !ending || !start_us || !end_us) {
    recording.warnings.push_back(path.native() + " is damaged; it is left out");
    return;
  }
  recording.dropped += *dropped;
  if (*start_us != 0) runs.push_back({path.stem(), *start_us * 1000, *end_us * 1000});
  if (*ending == 0) return;
  recording.ended_programs.push_back({static_cast<std::uint32_t>(*pid),
                                      *rank != 0 ? std::optional(*rank - 1) : std::nullopt,
                                      Ending::from(*ending)});
}

}  // namespace

Result<Process> open_process(const fs::path& path, std::vector<std::string>& warnings) {
  const Descriptor file = open_for_reading(path);
  if (!file) return file_error("read", path, errno);
  // The lock is tried first. A process that exits in between has then written its ending.
  const Ending::Kind by_lock = ending_by_lock(file);
  std::string buffer;
  const std::string_view bytes = read_at(file, 0, sizeof(FileHeader), buffer);
  const auto header = decode<FileHeader>(bytes);
  const std::uint32_t version = header.identity.magic == file_magic ? header.identity.version : 0;
  if (version > format_version) return newer_format(path, version, format_version);
  if (version == 0 || bytes.size() < (version == 1 ? v1::file_header_size : sizeof header))
    return make_error(ErrorKind::invalid_argument, "{} has a damaged header", path.native());

  const auto file_size = static_cast<std::uint64_t>(lseek(file.get(), 0, SEEK_END));
  Process process =
      version == 1 ? v1::decode_header(bytes) : decode_header(header, by_lock, file_size);
  if (version > 1 && !is_sound(header))
    warnings.push_back(path.native() + " has a damaged header; its records are included");
  process.file = path;
  return process;
}

Result<Recording> open_recording(const fs::path& folder) {
  OCLZE_TRY(check_recording(folder));
  Recording recording;
  std::vector<RunTimes> runs;
  const auto paths = OCLZE_TRY(list_unless_denied(folder));
  for (const auto& path : paths) {
    if (path.extension() == ledger_extension) read_ledger(path, recording, runs);
    if (path.extension() == untraced_extension) {
      recording.notes.push_back(
          fmt::format("'{}' was started without the LD_PRELOAD or the other variables of 'oclze "
                      "run', so launches of its own or of its children can be missing",
                      path.stem().native()));
    }
    if (path.filename() == layout::removed)
      recording.warnings.emplace_back(
          "the folder was removed during the run, and lacks the processes from before that");
    if (path.extension() != file_extension) continue;
    auto process = open_process(path, recording.warnings);
    if (!process && process.error().kind == ErrorKind::unsupported) return process.error();
    if (process) {
      recording.dropped += process->dropped;
      recording.processes.push_back(*std::move(process));
    } else {
      recording.warnings.push_back(process.error().message + "; it is left out");
    }
  }
  for (Process& process : recording.processes) add_run_times(runs, process);
  std::ranges::stable_sort(recording.processes, {}, [](const Process& process) {
    return std::tie(process.rank, process.started_unix_ns);
  });
  return recording;
}

Notes read_commands(const Process& process, const SinkMaker& sink_for, const EventSink& on_event) {
  const bool has_seals = process.version > 1;
  Findings found =
      has_seals ? read_records(process, sink_for, on_event) : v1::read_records(process, sink_for);
  std::vector<std::string> notes = std::move(found.notes);
  const std::string& name = process.file.native();
  if (found.cut_short)
    notes.push_back(name + " is cut short; what comes before the cut is included");
  if (found.damaged_chunks > 0) {
    notes.push_back(fmt::format(
        "{} is damaged in {} of its {} chunks; {}", name, found.damaged_chunks, found.chunks,
        has_seals ? "their commands have no times, and their counts are in doubt"
                  : "the rest is included"));
  }
  if (found.has_unsealed_records && process.is_finished && !found.cut_short)
    notes.push_back(name + " has records without a checksum, as its process left them unfinished");
  if (found.has_tallies) {
    notes.emplace_back(
        "the recording reached its size limit or the disk's reserve, so later commands were only "
        "counted, and no total or timeline includes them");
  }
  return {std::move(notes), found.cut_short || found.damaged_chunks > 0};
}

}  // namespace oclze::trace
