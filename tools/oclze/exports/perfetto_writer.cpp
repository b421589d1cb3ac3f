// Writes Perfetto's own format: one sequence of packets with track events.

#include <map>
#include <protozero/pbf_writer.hpp>
#include <unordered_map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "exports/writer.hpp"
#include "recording/row.hpp"

namespace oclze::exports {
namespace {

using protozero::pbf_writer;
using Tag = protozero::pbf_tag_type;

// These are the numbers of the fields in Perfetto's perfetto_trace.proto.
namespace field {
constexpr Tag packet = 1;

constexpr Tag packet_timestamp = 8, packet_sequence = 10, packet_event = 11, packet_interned = 12,
              packet_flags = 13, packet_track = 60;
constexpr Tag event_category = 3, event_annotation = 4, event_type = 9, event_name = 10,
              event_track = 11, event_value = 44, event_flow_start = 47, event_flow_end = 48;
constexpr Tag interned_category = 1, interned_name = 2, interned_key = 3, interned_value = 29;
constexpr Tag entry_id = 1, entry_text = 2;
constexpr Tag annotation_key = 1, annotation_number = 3, annotation_text = 17;
constexpr Tag track_id = 1, track_name = 2, track_process = 3, track_parent = 5, track_counter = 8;
constexpr Tag process_id = 1, process_name = 6;
constexpr Tag counter_unit = 6;
}  // namespace field

enum class EventType : std::uint8_t { begin = 1, end, instant, counter };

class PerfettoWriter final : public Writer {
 public:
  explicit PerfettoWriter(std::ostream& out) : out_(out) {
    constexpr std::uint32_t state_cleared = 1;
    add_packet([](pbf_writer& packet) { packet.add_uint32(field::packet_flags, state_cleared); });
    enqueue_ = title("enqueue", "enqueue");
  }

  void add_process(std::size_t id, const std::string& title,
                   const trace::Process* /*process*/) override {
    processes_[id] = describe_track([&](pbf_writer& track) {
      pbf_writer process(track, field::track_process);
      process.add_uint64(field::process_id, id);
      process.add_string(field::process_name, printable(title));
    });
  }

  void add_track(Track track, const std::string& name) override {
    tracks_[track].id = describe_track([&](pbf_writer& described) {
      described.add_uint64(field::track_parent, processes_.at(track.process));
      described.add_string(field::track_name, printable(name));
    });
  }

  CommandWriter writer_for(const Subject& subject) override {
    std::string fields = title(subject.label, recording::to_string(subject.site->activity));
    for (const auto& [key, value] : subject.arguments) {
      if (const auto* text = std::get_if<std::string>(&value)) annotate(fields, key, *text);
      if (const auto* number = std::get_if<std::uint64_t>(&value)) annotate(fields, key, *number);
    }
    return [this, fields](const Placed& command) { add_command(fields, command); };
  }

  void add_range(Track track, std::uint32_t /*thread*/, const trace::NamedRange& range) override {
    add_event(EventType::begin, state_of(track).id, range.start_ns, title(range.name, "range"));
    add_event(EventType::end, state_of(track).id, range.end_ns, "");
  }

  void add_failures(Track track, const recording::FailedCalls& calls) override {
    std::string fields = title(calls.call, calls.is_probe ? "probe" : "error");
    annotate(fields, "status", calls.status);
    annotate(fields, "count", calls.count);
    if (!calls.kernel.empty()) annotate(fields, "kernel", calls.kernel);
    if (!calls.message.empty()) annotate(fields, "message", calls.message);
    add_event(EventType::instant, state_of(track).id, calls.first_ns, fields);
  }

  void add_memory(std::size_t process, std::uint64_t at_ns, std::uint64_t bytes) override {
    add_sample(process, {"device memory", "bytes"}, at_ns, static_cast<double>(bytes));
  }

  void add_sample(std::size_t process, const trace::CounterTrack& counter, std::uint64_t at_ns,
                  double value) override {
    const auto [known, is_new] = counters_.try_emplace({process, counter.name, counter.unit});
    if (is_new) {
      known->second = describe_track([&](pbf_writer& track) {
        track.add_uint64(field::track_parent, processes_.at(process));
        track.add_string(field::track_name, printable(counter.name));
        pbf_writer(track, field::track_counter)
            .add_string(field::counter_unit, printable(counter.unit));
      });
    }
    std::string fields;
    pbf_writer(fields).add_double(field::event_value, value);
    add_event(EventType::counter, known->second, at_ns, fields);
  }

  Result<void> finish() override { return {}; }

 private:
  struct TrackState {
    std::uint64_t id = 0;
    std::uint64_t latest_start_ns = 0;
  };

  /// The texts of one kind that events refer to by a number.
  struct Interned {
    std::unordered_map<std::string, std::uint64_t> ids;
    std::uint64_t last_id = 0;
  };

  template <class Fill>
  void add_packet(const Fill& fill) {
    buffer_.clear();
    {
      pbf_writer trace(buffer_);
      pbf_writer packet(trace, field::packet);
      packet.add_uint32(field::packet_sequence, 1);
      fill(packet);
    }
    out_ << buffer_;
  }

  template <class Fill>
  std::uint64_t describe_track(const Fill& fill) {
    add_packet([&](pbf_writer& packet) {
      pbf_writer track(packet, field::packet_track);
      track.add_uint64(field::track_id, ++last_track_id_);
      fill(track);
    });
    return last_track_id_;
  }

  TrackState& state_of(Track track) {
    if (!tracks_.contains(track)) add_track(track, fmt::format("thread {}", track.id));
    return tracks_[track];
  }

  std::uint64_t intern(Tag kind, std::string_view text) {
    constexpr std::size_t most_remembered = 50'000;
    Interned& texts = interned_[kind];
    if (texts.ids.size() == most_remembered) texts.ids.clear();
    const auto [known, is_new] = texts.ids.try_emplace(std::string(text));
    if (!is_new) return known->second;
    known->second = ++texts.last_id;
    add_packet([&](pbf_writer& packet) {
      pbf_writer all(packet, field::packet_interned);
      pbf_writer entry(all, kind);
      entry.add_uint64(field::entry_id, texts.last_id);
      entry.add_string(field::entry_text, printable(text));
    });
    return texts.last_id;
  }

  /// Gives encoded fields of an event. Such fields can be joined.
  std::string title(std::string_view name, std::string_view category) {
    std::string fields;
    pbf_writer event(fields);
    event.add_uint64(field::event_name, intern(field::interned_name, name));
    event.add_uint64(field::event_category, intern(field::interned_category, category));
    return fields;
  }

  void annotate(std::string& fields, std::string_view key, std::uint64_t number,
                Tag kind = field::annotation_number) {
    pbf_writer event(fields);
    pbf_writer annotation(event, field::event_annotation);
    annotation.add_uint64(field::annotation_key, intern(field::interned_key, key));
    annotation.add_uint64(kind, number);
  }

  void annotate(std::string& fields, std::string_view key, std::string_view text) {
    annotate(fields, key, intern(field::interned_value, text), field::annotation_text);
  }

  void add_event(EventType type, std::uint64_t track, std::uint64_t at_ns, std::string fields) {
    pbf_writer event(fields);
    event.add_enum(field::event_type, static_cast<std::int32_t>(type));
    event.add_uint64(field::event_track, track);
    add_packet([&](pbf_writer& packet) {
      packet.add_uint64(field::packet_timestamp, at_ns);
      packet.add_message(field::packet_event, fields);
    });
  }

  void add_command(std::string fields, const Placed& command) {
    if (command.bytes) annotate(fields, "bytes", *command.bytes);
    if (command.range != nullptr) annotate(fields, "range", *command.range);
    const std::uint64_t queued_ns = command.times.queued_ns;
    if (!command.slice)
      return add_event(EventType::instant, state_of(command.thread).id, queued_ns, fields);

    auto [track, start_ns, end_ns] = *command.slice;
    if (command.has_call) {
      std::string call = enqueue_;
      pbf_writer(call).add_fixed64(field::event_flow_start, ++flows_);
      pbf_writer(fields).add_fixed64(field::event_flow_end, flows_);
      add_event(EventType::instant, state_of(command.thread).id, std::min(queued_ns, start_ns),
                std::move(call));
    }
    TrackState& state = state_of(track);
    // Events of one time keep the file's order, so this end could close a later slice that is
    // already written.
    if (end_ns <= state.latest_start_ns && end_ns > start_ns) --end_ns;
    state.latest_start_ns = std::max(state.latest_start_ns, start_ns);
    add_event(EventType::begin, state.id, start_ns, std::move(fields));
    add_event(EventType::end, state.id, end_ns, "");
  }

  std::ostream& out_;
  std::string buffer_;
  std::map<Tag, Interned> interned_;
  std::string enqueue_;
  std::map<std::size_t, std::uint64_t> processes_;
  std::map<Track, TrackState> tracks_;
  std::map<std::tuple<std::size_t, std::string, std::string>, std::uint64_t> counters_;
  std::uint64_t last_track_id_ = 0;
  std::uint64_t flows_ = 0;
};

}  // namespace

std::unique_ptr<Writer> perfetto_writer(std::ostream& out) {
  return std::make_unique<PerfettoWriter>(out);
}

}  // namespace oclze::exports
