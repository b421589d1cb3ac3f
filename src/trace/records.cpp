#include "trace/records.hpp"

#include <map>
#include <unordered_map>

#include "trace/chunk.hpp"
#include "trace/decode.hpp"
#include "trace/packed_times.hpp"

namespace oclze::trace {
namespace {

/// Reads the chunks of one stream, in their order. Each function gives false if it meets damage.
class StreamReader {
 public:
  StreamReader(const Process& process, const SinkMaker& sink_for, Findings& findings)
      : process_(process), sink_for_(sink_for), findings_(findings) {}

  bool read(std::string_view chunk, std::uint64_t offset) {
    const auto sealed = check_seal(chunk, offset);
    trusts_times_ = sealed.has_value();
    thread_ = decode<ChunkHeader>(chunk).thread;
    bool whole = sealed.has_value();
    for (std::size_t at = sizeof(ChunkHeader); at < chunk.size() && chunk[at] != 0;) {
      const auto kind = static_cast<std::uint8_t>(chunk[at]);
      const bool is_command = (kind & command_flag) != 0;
      const std::size_t size = is_command ? size_of_command(kind)
                                          : std::size_t{decode<Head>(chunk.substr(at)).words} * 8;
      if (size == 0 || size > chunk.size() - at) return false;
      const std::string_view bytes = chunk.substr(at, size);
      whole = (is_command ? read_command(bytes) : read_other(RecordKind{kind}, bytes)) && whole;
      at += size;
      findings_.has_unsealed_records |= sealed && at > *sealed;
    }
    return whole;
  }

 private:
  bool read_other(RecordKind kind, std::string_view bytes) {
    const auto text = [&] {
      return bytes.substr(sizeof(TextRecord), decode<TextRecord>(bytes).size);
    };
    if (kind == RecordKind::site) return read_site(decode<SiteRecord>(bytes));
    if (kind == RecordKind::tally) return read_tally(decode<TallyRecord>(bytes));
    if (kind == RecordKind::thread) thread_ = decode<ThreadRecord>(bytes).thread;
    if (kind == RecordKind::text) texts_[decode<TextRecord>(bytes).id] = text();
    if (kind == RecordKind::note) findings_.notes.emplace_back(text());
    return true;  // A kind from a later release is skipped.
  }

  bool read_site(const SiteRecord& record) {
    sinks_.erase(record.id);
    const auto name = texts_.find(record.name);
    const auto device = texts_.find(record.device);
    if (name == texts_.end() || device == texts_.end() || record.dimensions > 3) return false;
    Site site = site_of(record, name->second, device->second);
    if (record.code != 0) site.input = input_of(record);
    if (record.code != 0 && !site.input) return false;
    sinks_[record.id] = record.activity > Activity::host_call
                            ? [](const Command& /*from a later release*/) {}
                            : sink_for_(site);
    return true;
  }

  /// Gives null if a text is missing.
  std::shared_ptr<const Input> input_of(const SiteRecord& record) const {
    const auto options = texts_.find(record.options);
    const auto constants = texts_.find(record.constants);
    if (options == texts_.end() || constants == texts_.end()) return nullptr;
    return std::make_shared<Input>(
        Input{InputKind{record.input_kind}, record.code, options->second, constants->second});
  }

  bool read_tally(const TallyRecord& record) {
    const auto sink = sinks_.find(record.site);
    const auto count = record.count.value();
    if (sink == sinks_.end() || !count) return false;
    if (*count == 0) return true;
    findings_.has_tallies = true;
    sink->second({.state = State::untimed, .only_counted = *count});
    return true;
  }

  bool read_command(std::string_view bytes) {
    const auto record = decode<CommandRecord>(bytes);
    const Pick pick = pick_of(record.kind);
    const auto sink = sinks_.find(record.site);
    if (sink == sinks_.end() || record.state > State::untimed ||
        (pick == Pick::passed_over && record.state == State::timed))
      return false;
    if (record.state == State::refused) return true;

    Command command{thread_, record.state, packed::load_times(record, process_.started_ns)};
    if (bytes.size() == sizeof record) command.bytes = record.bytes;
    command.pick = pick;
    command.level = level_of(record.kind);
    if (!trusts_times_) command = {.state = State::untimed, .only_counted = 1};
    sink->second(command);
    return true;
  }

  const Process& process_;
  const SinkMaker& sink_for_;
  Findings& findings_;
  std::unordered_map<std::uint32_t, std::string> texts_;
  std::unordered_map<std::uint32_t, CommandSink> sinks_;
  std::uint32_t thread_ = 0;
  bool trusts_times_ = false;
};

}  // namespace

Findings read_records(const Process& process, const SinkMaker& sink_for) {
  const Descriptor file = open_for_reading(process.file);
  Findings findings;
  std::map<std::uint32_t, StreamReader> streams;
  std::string buffer;
  bool is_lost = false;
  // A chunk that was added since the header was read may use sites that this reading has missed.
  for (std::uint64_t offset = block_size; offset < process.size && !findings.cut_short;) {
    const std::string_view start = read_at(file, offset, sizeof(ChunkHeader), buffer);
    findings.cut_short = start.size() < sizeof(ChunkHeader);
    if (findings.cut_short) break;
    const std::size_t size = size_of_chunk(start);
    if (size == 0) {
      // The blocks up to the next sound header count as one damaged chunk.
      if (!std::exchange(is_lost, true)) ++findings.chunks, ++findings.damaged_chunks;
      offset += block_size;
      continue;
    }

    is_lost = false;
    const std::uint32_t number = decode<ChunkHeader>(start).stream;
    StreamReader& stream = streams.try_emplace(number, process, sink_for, findings).first->second;
    const std::string_view chunk = read_at(file, offset, size, buffer);
    findings.cut_short = chunk.size() < size;
    // The seal of a chunk that was cut cannot match, and the cut has a warning of its own.
    if (findings.cut_short) std::fill_n(buffer.begin(), sizeof(ChunkHeader::seal), '\0');
    ++findings.chunks;
    if (!stream.read(chunk, offset) && !findings.cut_short) ++findings.damaged_chunks;
    offset += size;
  }
  return findings;
}

}  // namespace oclze::trace
