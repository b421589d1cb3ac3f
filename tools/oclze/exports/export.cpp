#include "exports/export.hpp"

#include <array>
#include <map>

#include "base/add_once.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "exports/writer.hpp"
#include "names/demangle.hpp"
#include "recording/catalogue.hpp"
#include "recording/explain/memory.hpp"
#include "recording/row.hpp"
#include "recording/tracks.hpp"
#include "report/output_file.hpp"

namespace oclze::exports {
namespace {

using recording::Origins;

std::string title_of(const trace::Process& process) {
  const std::string rank = process.rank ? fmt::format("rank {}: ", *process.rank) : "";
  return fmt::format("{}{} ({} on {})", rank, process.program, process.pid, process.host);
}

void add_arguments(Subject& subject) {
  const trace::Site& site = *subject.site;
  auto& arguments = subject.arguments;
  arguments.emplace_back("api", std::string(to_string(site.api)));
  if (site.shape) arguments.emplace_back("global", to_string(site.shape->global));
  if (site.shape && site.shape->local)
    arguments.emplace_back("local", to_string(*site.shape->local));
  if (site.simd_width) arguments.emplace_back("simd", std::uint64_t{*site.simd_width});
  if (site.program) arguments.emplace_back("build", to_hex(*site.program));
  if (subject.variant != nullptr) arguments.emplace_back("variant", subject.variant->id);
  if (!site.caller.empty()) arguments.emplace_back("caller", site.caller);
}

/// Puts each command, range and failure on a track as it streams past.
class Placer final : public recording::Listener {
 public:
  Placer(Writer& writer, const Origins& origins, recording::Catalogue& catalogue)
      : writer_(writer), origins_(origins), catalogue_(catalogue) {}

  void begin_process(const trace::Process& process) override {
    catalogue_.begin_process(process);
    process_ = {process_.id + 1, origins_.at(process.host)};
    writer_.add_process(process_.id, title_of(process), &process);
  }

  trace::CommandSink sink_for(const trace::Site& site) override {
    const auto variant = catalogue_.variant_of(site);
    const recording::Device* device = catalogue_.device_of(site);
    Subject subject{process_.id, &site, demangled(site.name), "", variant.get()};
    subject.label = subject.name + recording::Row{.variant = variant}.qualifiers();
    if (device != nullptr) subject.device = device->label;
    const auto owner = recording::queue_track_of(site);
    Queue* queue = owner ? &queue_for(*owner, subject.device) : nullptr;
    if (queue != nullptr) subject.queue = queue->number;
    add_arguments(subject);
    return [this, queue, write = writer_.writer_for(subject),
            has_call = queue != nullptr && !site.tile](const trace::Command& command) {
      if (command.only_counted == 0) write(place(command, queue, has_call));
    };
  }

  void on_event(std::uint32_t thread, const trace::Event& event) override {
    const recording::Origin origin = process_.origin;
    if (const auto* range = std::get_if<trace::NamedRange>(&event)) {
      writer_.add_range(track_named(fmt::format("ranges of thread {}", thread)), thread,
                        {range->name, origin.until(range->start_ns), origin.until(range->end_ns)});
    } else if (const auto* failure = std::get_if<trace::Failure>(&event)) {
      const recording::FailedCalls calls = recording::failed_calls_of(*failure, origin);
      writer_.add_failures(track_named(calls.is_probe ? "probes" : "errors"), calls);
    }
  }

 private:
  /// The formats have no lanes, so each lane is a track of its own.
  struct Queue {
    std::string name;
    std::size_t number = 0;
    recording::Lanes lanes{false};
    std::vector<Track> tracks;
  };

  struct Process {
    std::size_t id = 0;
    recording::Origin origin;
    std::map<recording::QueueTrack, Queue> queues;
    std::map<std::string, Track> named_tracks;
    std::size_t numbered_queues = 0;
    /// The tracks' ids start above every id that Linux gives a thread.
    std::uint64_t last_track_id = 10'000'000;
  };

  Track new_track(const std::string& name) {
    const Track track{process_.id, ++process_.last_track_id};
    writer_.add_track(track, name);
    return track;
  }

  Track track_named(const std::string& name) {
    const auto [found, is_new] = process_.named_tracks.try_emplace(name);
    if (is_new) found->second = new_track(name);
    return found->second;
  }

  Queue& queue_for(const recording::QueueTrack& owner, const std::string& device) {
    const auto [found, is_new] = process_.queues.try_emplace(owner);
    Queue& queue = found->second;
    if (!is_new) return queue;
    queue.lanes = recording::Lanes(owner.in_order);
    if (!owner.tile) queue.number = ++process_.numbered_queues;
    queue.name = owner.tile ? fmt::format("{}, tile {}", device, *owner.tile)
                            : fmt::format("{}, queue {}", device, queue.number);
    return queue;
  }

  Placed place(const trace::Command& command, Queue* queue, bool has_call) {
    const recording::Origin origin = process_.origin;
    const Timestamps& times = command.times;
    Placed placed{.thread = {process_.id, command.thread},
                  .times = {origin.until(times.queued_ns), origin.until(times.submit_ns),
                            origin.until(times.start_ns), origin.until(times.end_ns)},
                  .has_call = has_call,
                  .bytes = command.bytes,
                  .range = command.ranges.empty() ? nullptr : &command.ranges.back()};
    if (command.state != trace::State::timed) return placed;
    placed.slice = {placed.thread, placed.times.start_ns, placed.times.end_ns};
    if (queue == nullptr) return placed;
    const auto [lane, start_ns, end_ns] =
        queue->lanes.place(times.start_ns, times.end_ns, command.thread);
    if (lane == queue->tracks.size()) {
      queue->tracks.push_back(
          new_track(lane == 0 ? queue->name : fmt::format("{}, lane {}", queue->name, lane + 1)));
    }
    placed.slice = {queue->tracks[lane], origin.until(start_ns),
                    origin.until(start_ns) + (end_ns - start_ns)};
    return placed;
  }

  Writer& writer_;
  const Origins& origins_;
  recording::Catalogue& catalogue_;
  Process process_;
};

void add_samples(Writer& writer, const std::vector<trace::CounterFile>& devices,
                 const Origins& origins, std::size_t last_process,
                 std::vector<std::string>& notes) {
  std::map<std::string, std::size_t> ids;
  for (const trace::CounterFile& device : devices) {
    const std::string& host = device.header.host;
    if (!ids.contains(host)) {
      ids[host] = ++last_process;
      writer.add_process(last_process, "devices of " + host, nullptr);
    }
    const auto add = [&](const trace::CounterTrack& track, std::uint64_t ns, double value) {
      writer.add_sample(ids[host], track, origins.at(host).until(ns), value);
    };
    read_counters(device, add, notes);
  }
}

std::unique_ptr<Writer> writer_by_ending(const fs::path& name, report::OutputFile& file) {
  const std::string ending = to_lower(name.extension().native());
  if (ending == ".sqlite") return sqlite_writer(file.path_in_use());
  return ending == ".pftrace" ? perfetto_writer(file.stream()) : json_writer(file.stream());
}

}  // namespace

Result<std::vector<std::string>> export_recording(const fs::path& recording,
                                                  const fs::path& output) {
  const auto opened = OCLZE_TRY(trace::open_recording(recording));
  std::vector<std::string> notes;
  const auto counters = OCLZE_TRY(trace::find_counter_files(recording, notes));
  const auto origins = recording::origins_of(opened.processes, counters);
  report::OutputFile target(output);
  OCLZE_TRY(target.check());
  const auto writer = writer_by_ending(output, target);

  // A variant's label depends on its namesakes, so a first reading finds them all.
  recording::Catalogue catalogue;
  recording::walk(opened, std::array<recording::Listener*, 1>{&catalogue});
  catalogue.finish();
  Placer placer(*writer, origins, catalogue);
  recording::MemoryTracker memory(origins);
  add_once(notes,
           recording::walk(opened, std::array<recording::Listener*, 2>{&placer, &memory}).texts);
  std::move(memory).replay([&](std::size_t process, recording::MemoryLevel level) {
    writer->add_memory(process + 1, level.at_ns, level.bytes);
  });
  add_samples(*writer, counters, origins, opened.processes.size(), notes);
  if (auto written = writer->finish(); !written)
    return in_context("cannot write " + output.native(), std::move(written).error());
  OCLZE_TRY(target.finish());
  return notes;
}

}  // namespace oclze::exports
