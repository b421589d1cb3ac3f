#include "trace/records.hpp"

#include <map>
#include <unordered_map>

#include "trace/chunk.hpp"
#include "trace/decode.hpp"
#include "trace/event_codec.hpp"
#include "trace/packed_times.hpp"

namespace oclze::trace {
namespace {

/// Reads the chunks of one stream, in their order. Each function gives false if it meets damage.
class StreamReader {
 public:
  StreamReader(const Process& process, const SinkMaker& sink_for, const EventSink& on_event,
               Findings& findings)
      : process_(process), sink_for_(sink_for), on_event_(on_event), findings_(findings) {}

  bool read(std::string_view chunk, std::uint64_t offset) {
    const auto sealed = check_seal(chunk, offset);
    trusts_times_ = sealed.has_value();
    change_thread(decode<ChunkHeader>(chunk).thread);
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
      findings_.has_unsealed_records |= sealed && at > *sealed && !has_counts_;
    }
    return whole;
  }

  /// Ends the ranges that the thread has left open, at the last time that it recorded.
  void end_ranges() {
    while (!range_names_.empty()) end_range(latest_ns_);
  }

 private:
  void change_thread(std::uint32_t thread) {
    if (thread != thread_) end_ranges();
    thread_ = thread;
  }

  void end_range(std::uint64_t end_ns) {
    const std::uint64_t start_ns = range_starts_.back();
    const std::string& name = range_names_.back();
    const bool is_within_namesake = &*std::ranges::find(range_names_, name) != &name;
    on_event_(thread_, NamedRange{name, start_ns, std::max(start_ns, end_ns), is_within_namesake});
    range_names_.pop_back();
    range_starts_.pop_back();
  }

  /// A call that a thread was still in lasts until the end of the run.
  void read_call_mark(std::uint64_t start_ns) const {
    if (start_ns == 0 || start_ns >= process_.run_end_ns) return;
    on_event_(0, Call{CallKind::slow, "a call that never returned", start_ns,
                      process_.run_end_ns - start_ns});
  }

  bool read_event(const CountedEventRecord& record) {
    bool is_whole = record.count.value().has_value();
    auto event = decode_event(record.event, [&](std::uint16_t id) {
      const auto found = texts_.find(id);
      is_whole = is_whole && found != texts_.end();
      return is_whole ? std::string_view(found->second) : "";
    });
    if (!event || !is_whole || !trusts_times_ || !on_event_) return is_whole;
    if (auto* failure = std::get_if<Failure>(&*event)) failure->count = *record.count.value();
    if (const auto* call = std::get_if<Call>(&*event)) {
      if (call->name.empty()) {
        read_call_mark(*record.count.value() * 1000);
        return true;
      }
      latest_ns_ = call->start_ns + call->driver_ns + call->own_ns;
    }
    const auto* range = std::get_if<NamedRange>(&*event);
    if (range == nullptr) {
      on_event_(thread_, *event);
    } else if (range->end_ns == 0) {
      range_names_.emplace_back(range->name);
      range_starts_.push_back(latest_ns_ = range->start_ns);
    } else if (!range_names_.empty()) {
      end_range(latest_ns_ = range->end_ns);
    }
    return true;
  }

  bool read_other(RecordKind kind, std::string_view bytes) {
    const auto text = [&] {
      return bytes.substr(sizeof(TextRecord), decode<TextRecord>(bytes).size);
    };
    if (kind == RecordKind::site) return read_site(decode<SiteRecord>(bytes));
    if (kind == RecordKind::event) return read_event({decode<EventRecord>(bytes)});
    has_counts_ = has_counts_ || kind == RecordKind::counted_event;
    if (kind == RecordKind::counted_event) return read_event(decode<CountedEventRecord>(bytes));
    if (kind == RecordKind::tally) return read_tally(decode<TallyRecord>(bytes));
    if (kind == RecordKind::thread) change_thread(decode<ThreadRecord>(bytes).thread);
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
    if (const auto caller = texts_.find(record.caller - 1U); caller != texts_.end())
      site.caller = caller->second;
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
    command.ranges = range_names_;
    latest_ns_ = std::max(latest_ns_, command.times.queued_ns);
    if (!trusts_times_) command = {.state = State::untimed, .only_counted = 1};
    sink->second(command);
    return true;
  }

  const Process& process_;
  const SinkMaker& sink_for_;
  const EventSink& on_event_;
  Findings& findings_;
  std::vector<std::string> range_names_;
  std::vector<std::uint64_t> range_starts_;
  std::uint64_t latest_ns_ = 0;
  /// Counts change until a process is gone, so it cannot seal them itself.
  bool has_counts_ = false;
  std::unordered_map<std::uint32_t, std::string> texts_;
  std::unordered_map<std::uint32_t, CommandSink> sinks_;
  std::uint32_t thread_ = 0;
  bool trusts_times_ = false;
};

}  // namespace

Findings read_records(const Process& process, const SinkMaker& sink_for,
                      const EventSink& on_event) {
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
    StreamReader& stream =
        streams.try_emplace(number, process, sink_for, on_event, findings).first->second;
    const std::string_view chunk = read_at(file, offset, size, buffer);
    findings.cut_short = chunk.size() < size;
    // The seal of a chunk that was cut cannot match, and the cut has a warning of its own.
    if (findings.cut_short) std::fill_n(buffer.begin(), sizeof(ChunkHeader::seal), '\0');
    ++findings.chunks;
    if (!stream.read(chunk, offset) && !findings.cut_short) ++findings.damaged_chunks;
    offset += size;
  }
  for (auto& [number, stream] : streams) stream.end_ranges();
  return findings;
}

}  // namespace oclze::trace
