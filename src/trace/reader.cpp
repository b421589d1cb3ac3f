#include "trace/reader.hpp"
#include <fcntl.h>

#include <algorithm>
#include <cstring>
#include <tuple>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/launch_shape.hpp"
#include "base/text.hpp"
#include "trace/folder.hpp"

namespace oclze::trace {
namespace {

/// Not mapped, so that a file that shrinks cannot raise SIGBUS. Gives fewer bytes at its end.
std::string_view read_at(const Descriptor& file, std::size_t offset, std::string& buffer) {
  const auto count = TEMP_FAILURE_RETRY(
      pread(file.get(), buffer.data(), buffer.size(), static_cast<off_t>(offset)));
  return {buffer.data(), static_cast<std::size_t>(std::max(count, 0L))};
}

Descriptor open_for_reading(const fs::path& path) { return open_file(path, O_RDONLY | O_NONBLOCK); }

/// A record that is shorter than this release's has zeros for the rest.
template <class Record>
Record decode(std::string_view bytes) {
  Record record{};
  std::memcpy(&record, bytes.data(), std::min(sizeof record, bytes.size()));
  return record;
}

Result<Process> read_header(const fs::path& path) {
  const Descriptor file(open_for_reading(path));
  if (!file) return file_error("read", path, errno);
  std::string buffer(sizeof(FileHeader), '\0');
  const std::string_view bytes = read_at(file, 0, buffer);
  auto header = decode<FileHeader>(bytes);
  if (header.magic == file_magic && header.version > format_version)
    return newer_format(path, header.version, format_version);
  if (header.magic != file_magic || bytes.size() < sizeof header) {
    return make_error(ErrorKind::invalid_argument, "{} has a damaged header", path.native());
  }
  header.host.back() = header.program.back() = '\0';
  Process process{path,         header.host.data(), header.program.data(),  header.pid,
                  std::nullopt, header.started_ns,  header.started_unix_ns, header.dropped,
                  header.chunks};
  if (header.rank >= 0) process.rank = static_cast<std::uint64_t>(header.rank);
  return process;
}

Site site_of(const SiteRecord& record, std::string_view text) {
  Site site{.activity = record.activity,
            .api = record.level_zero != 0 ? Api::level_zero : Api::opencl,
            .name = std::string(text.substr(0, record.name_size)),
            .device = std::string(text.substr(record.name_size, record.device_size)),
            .queue = record.queue,
            .direction = record.direction};
  if (record.dimensions != 0) {
    site.shape = LaunchShape{range_of(record.global.data(), record.dimensions)};
    if (record.local[0] != 0) site.shape->local = range_of(record.local.data(), record.dimensions);
  }
  if (record.simd_width != 0) site.simd_width = record.simd_width;
  if (record.program != 0) site.program = record.program;
  if (record.tile != 0) site.tile = record.tile - 1;
  return site;
}

class ChunkReader {
 public:
  ChunkReader(const std::function<CommandSink(const Site&)>& sink_for,
              std::vector<std::string>& notes)
      : sink_for_(sink_for), notes_(notes) {}

  /// False if any of it was damaged.
  bool read(std::string_view chunk) {
    bool whole = true;
    while (chunk.size() >= sizeof(Head)) {
      const auto head = decode<Head>(chunk);
      // A few records may follow if the process is still writing, and was caught in the act.
      if (head.kind == RecordKind::end_of_chunk) {
        constexpr std::size_t slack = 4 * longest_text;
        return whole && chunk.find_first_not_of('\0', slack) == std::string_view::npos;
      }
      const std::size_t size = std::size_t{head.words} * 8;
      if (size == 0 || size > chunk.size()) return false;
      whole = read_record(head.kind, chunk.substr(0, size)) && whole;
      chunk.remove_prefix(size);
    }
    return whole;
  }

 private:
  bool read_record(RecordKind kind, std::string_view bytes) {
    if (kind == RecordKind::chunk) thread_ = decode<ChunkRecord>(bytes).thread;
    if (!thread_) return false;
    if (kind == RecordKind::command || kind == RecordKind::passed_over) return read_command(bytes);
    if (kind == RecordKind::site) return read_site(bytes);
    if (kind == RecordKind::note) {
      notes_.emplace_back(bytes.substr(sizeof(NoteRecord), decode<NoteRecord>(bytes).size));
    }
    return true;  // A kind from a later release is skipped.
  }

  bool read_site(std::string_view bytes) {
    const auto record = decode<SiteRecord>(bytes);
    if (sinks_.size() <= record.id) sinks_.resize(record.id + 1U);
    sinks_[record.id] = nullptr;
    const std::uint64_t text_size = std::uint64_t{record.name_size} + record.device_size;
    if (sizeof record + text_size > bytes.size() || record.dimensions > 3) return false;
    if (record.activity > Activity::host_call) {
      sinks_[record.id] = [](const Command& /*from a later release*/) {};
    } else {
      sinks_[record.id] = sink_for_(site_of(record, bytes.substr(sizeof record)));
    }
    return true;
  }

  bool read_command(std::string_view bytes) {
    const auto record = decode<CommandRecord>(bytes);
    const bool passed_over = record.pick == Pick::passed_over;
    if (passed_over != (record.head.kind == RecordKind::passed_over) ||
        (passed_over && record.state == State::timed))
      return false;
    if (bytes.size() < size_of_command(record.pick, false) || record.state > State::untimed ||
        record.pick > Pick::passed_over || record.site >= sinks_.size() || !sinks_[record.site]) {
      return false;
    }
    const std::array order{record.queued_ns, record.submit_ns, record.start_ns, record.end_ns};
    if (record.state == State::timed && !std::ranges::is_sorted(order)) return false;
    if (record.state == State::refused) return true;

    Command command{*thread_, record.state, {order[0], order[1], order[2], order[3]}};
    if (bytes.size() >= sizeof record) command.bytes = record.bytes;
    command.pick = record.pick;
    sinks_[record.site](command);
    return true;
  }

  const std::function<CommandSink(const Site&)>& sink_for_;
  std::vector<std::string>& notes_;
  std::optional<std::uint32_t> thread_;
  std::vector<CommandSink> sinks_;
};

}  // namespace

Result<Recording> open_recording(const fs::path& folder) {
  OCLZE_TRY(check_recording(folder));
  Recording recording;
  for (const auto& path : list_folder(folder)) {
    if (path.extension() != file_extension) continue;
    auto process = read_header(path);
    if (!process && process.error().kind == ErrorKind::unsupported) return process.error();
    if (process) {
      recording.processes.push_back(*std::move(process));
    } else {
      recording.warnings.push_back(process.error().message + "; it is left out");
    }
  }
  std::ranges::stable_sort(recording.processes, {}, [](const Process& process) {
    return std::tie(process.rank, process.started_unix_ns);
  });
  return recording;
}

std::vector<std::string> read_commands(const Process& process,
                                       const std::function<CommandSink(const Site&)>& sink_for) {
  const Descriptor file(open_for_reading(process.file));
  std::vector<std::string> notes;
  std::string buffer(chunk_size, '\0');
  std::uint64_t damaged = 0;
  std::uint64_t whole_chunks = 0;
  for (;; ++whole_chunks) {
    const auto chunk = read_at(file, header_size + whole_chunks * chunk_size, buffer);
    const bool blank =
        whole_chunks < process.chunks && decode<Head>(chunk).kind != RecordKind::chunk;
    const bool intact = ChunkReader(sink_for, notes).read(chunk) && !blank;
    if (chunk.size() < chunk_size) break;
    if (!intact) ++damaged;
  }

  const std::string& name = process.file.native();
  if (whole_chunks < process.chunks) {
    notes.push_back(name + " is cut short; what comes before the cut is included");
  }
  if (damaged > 0) {
    notes.push_back(fmt::format("{} is damaged in {} of its {} chunks; the rest is included", name,
                                damaged, whole_chunks));
  }
  return notes;
}

}  // namespace oclze::trace
