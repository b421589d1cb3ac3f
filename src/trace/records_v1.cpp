// Reads version 1 of a process's file, which no release writes any more.

#include "trace/decode.hpp"
#include "trace/records.hpp"

namespace oclze::trace::v1 {
namespace {

constexpr std::size_t first_chunk = 64 << 10;
constexpr std::size_t chunk_size = 256 << 10;
constexpr std::size_t site_size = 88;

struct FileHeader {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t pid;
  std::int64_t rank;
  std::uint64_t started_ns;
  std::uint64_t started_unix_ns;
  std::uint64_t dropped;
  std::uint64_t chunks;
  std::array<char, 72> host;
  std::array<char, 128> program;
};

enum class Kind : std::uint16_t { end_of_chunk, chunk, site, command, note, passed_over };

/// Starts each record. The number is a chunk's thread, or the size of a note's text.
struct Start {
  Kind kind;
  std::uint16_t words;
  std::uint32_t number;
};

struct CommandRecord {
  Kind kind;
  std::uint16_t words;
  std::uint16_t site;
  State state;
  Pick pick;
  std::array<std::uint64_t, 4> times;
  std::uint64_t bytes;
};

static_assert(sizeof(FileHeader) == file_header_size && sizeof(CommandRecord) == 48);

/// Each chunk describes its sites anew. Each function gives false if it meets damage.
class ChunkReader {
 public:
  ChunkReader(const SinkMaker& sink_for, std::vector<std::string>& notes)
      : sink_for_(sink_for), notes_(notes) {}

  bool read(std::string_view chunk) {
    bool whole = true;
    while (chunk.size() >= offsetof(Start, number)) {
      const auto start = decode<Start>(chunk);
      // A few records may follow if the process is still writing, and was caught in the act.
      if (start.kind == Kind::end_of_chunk)
        return whole && chunk.find_first_not_of('\0', 4 * longest_text) == std::string_view::npos;
      const std::size_t size = std::size_t{start.words} * 8;
      if (size == 0 || size > chunk.size()) return false;
      whole = read_record(start, chunk.substr(0, size)) && whole;
      chunk.remove_prefix(size);
    }
    return whole;
  }

 private:
  bool read_record(const Start& start, std::string_view bytes) {
    if (start.kind == Kind::chunk) thread_ = start.number;
    if (!thread_) return false;
    if (start.kind == Kind::command || start.kind == Kind::passed_over)
      return read_command(bytes, *thread_);
    if (start.kind == Kind::site) return read_site(bytes);
    if (start.kind == Kind::note) notes_.emplace_back(bytes.substr(sizeof start, start.number));
    return true;
  }

  bool read_site(std::string_view bytes) {
    const auto record = decode<SiteRecord>(bytes.substr(0, site_size));
    if (sinks_.size() <= record.id) sinks_.resize(record.id + 1U);
    sinks_[record.id] = nullptr;
    if (site_size + record.name + record.device > bytes.size() || record.dimensions > 3 ||
        record.activity > Activity::host_call)
      return false;
    const std::string_view texts = bytes.substr(site_size);
    sinks_[record.id] = sink_for_(
        site_of(record, texts.substr(0, record.name), texts.substr(record.name, record.device)));
    return true;
  }

  bool read_command(std::string_view bytes, std::uint32_t thread) {
    const auto record = decode<CommandRecord>(bytes);
    const bool passed_over = record.pick == Pick::passed_over;
    const bool timed = record.state == State::timed;
    const std::size_t least_size = passed_over ? 16 : offsetof(CommandRecord, bytes);
    if (passed_over != (record.kind == Kind::passed_over) || bytes.size() < least_size ||
        (timed && (passed_over || !std::ranges::is_sorted(record.times))) ||
        record.state > State::untimed || record.pick > Pick::passed_over ||
        record.site >= sinks_.size() || !sinks_[record.site]) {
      return false;
    }
    if (record.state == State::refused) return true;

    const auto [queued, submit, start, end] = record.times;
    Command command{thread, record.state, {queued, submit, start, end}};
    if (bytes.size() >= sizeof record) command.bytes = record.bytes;
    command.pick = record.pick;
    sinks_[record.site](command);
    return true;
  }

  const SinkMaker& sink_for_;
  std::vector<std::string>& notes_;
  std::optional<std::uint32_t> thread_;
  std::vector<CommandSink> sinks_;
};

}  // namespace

Process decode_header(std::string_view bytes) {
  auto header = decode<FileHeader>(bytes);
  header.host.back() = header.program.back() = '\0';
  return {.host = header.host.data(),
          .program = header.program.data(),
          .pid = header.pid,
          .rank = header.rank >= 0 ? std::optional<std::uint64_t>(header.rank) : std::nullopt,
          .started_ns = header.started_ns,
          .started_unix_ns = header.started_unix_ns,
          .dropped = header.dropped,
          .version = header.version,
          .size = first_chunk + header.chunks * chunk_size};
}

Findings read_records(const Process& process, const SinkMaker& sink_for) {
  const Descriptor file = open_for_reading(process.file);
  Findings findings;
  std::string buffer;
  for (std::uint64_t offset = first_chunk;; offset += chunk_size) {
    const std::string_view chunk = read_at(file, offset, chunk_size, buffer);
    const bool is_expected = offset < process.size;
    const bool blank = is_expected && decode<Start>(chunk).kind != Kind::chunk;
    const bool intact = ChunkReader(sink_for, findings.notes).read(chunk) && !blank;
    if (chunk.size() < chunk_size) {
      findings.cut_short = is_expected;
      return findings;
    }
    ++findings.chunks;
    if (!intact) ++findings.damaged_chunks;
  }
}

}  // namespace oclze::trace::v1
