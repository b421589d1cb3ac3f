#include "report/trace_events.hpp"

#include <array>
#include <map>

#include "base/add_once.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "names/demangle.hpp"
#include "recording/catalogue.hpp"
#include "recording/origins.hpp"
#include "recording/row.hpp"
#include "recording/tracks.hpp"
#include "recording/walk.hpp"
#include "report/json.hpp"
#include "report/output_file.hpp"

namespace oclze::report {
namespace {

using Origins = std::map<std::string, recording::Origin>;

/// The format counts microseconds. As text they keep every nanosecond.
std::string microseconds(std::uint64_t ns) { return fmt::format("{}.{:03}", ns / 1000, ns % 1000); }

class EventFile {
 public:
  explicit EventFile(std::ostream& out) : out_(out) {
    out_ << R"({"version":1,"displayTimeUnit":"ns","traceEvents":[)";
  }

  template <class... Args>
  void add(fmt::format_string<Args...> members, Args&&... args) {
    out_ << std::exchange(separator_, ",\n{") << fmt::format(members, std::forward<Args>(args)...)
         << '}';
  }

  void close() { out_ << "\n]}\n"; }

  /// Gives the process a new id, since real ids repeat between hosts.
  std::size_t add_process(const std::string& title) {
    add(R"("ph":"M","name":"process_name","pid":{},"args":{{"name":{}}})", ++processes_,
        to_line(title));
    return processes_;
  }

  std::uint64_t new_flow() { return ++flows_; }

 private:
  std::ostream& out_;
  const char* separator_ = "\n{";
  std::uint64_t flows_ = 0;
  std::size_t processes_ = 0;
};

std::string title_of(const trace::Process& process) {
  const std::string rank = process.rank ? fmt::format("rank {}: ", *process.rank) : "";
  return fmt::format("{}{} ({} on {})", rank, process.program, process.pid, process.host);
}

/// Writes each command as it streams past, so that memory does not grow with the launches.
class CommandEvents final : public recording::Listener {
 public:
  CommandEvents(EventFile& file, const Origins& origins, recording::Catalogue& catalogue)
      : file_(file), origins_(origins), catalogue_(catalogue) {}

  void begin_process(const trace::Process& process) override {
    catalogue_.begin_process(process);
    process_ = {file_.add_process(title_of(process)), origins_.at(process.host)};
  }

  trace::CommandSink sink_for(const trace::Site& site) override {
    const auto variant = catalogue_.variant_of(site);
    const std::string name = demangled(site.name) + recording::Row{.variant = variant}.qualifiers();
    const std::string title =
        fmt::format(R"("name":{},"cat":"{}")", to_line(name), recording::to_string(site.activity));
    const auto queue = recording::queue_track_of(site);
    Track* track = queue ? &track_for(*queue, catalogue_.device_of(site)) : nullptr;
    return [this, title, track, arguments = arguments_of(site, variant.get()),
            has_call = !site.tile](const trace::Command& command) {
      if (command.only_counted > 0) return;
      const std::string bytes = command.bytes ? fmt::format(R"("bytes":{},)", *command.bytes) : "";
      const std::string all = fmt::format(R"({},"args":{{{}{})", title, bytes, arguments.substr(1));
      if (command.state != trace::State::timed) {
        file_.add(R"("ph":"i","s":"t",{},{})", all, at(command.thread, command.times.queued_ns));
      } else {
        add_slice(all, track, has_call, command);
      }
    };
  }

 private:
  /// The format has no lanes, so each lane is written as a thread with an id of its own.
  struct Track {
    std::string name;
    recording::Lanes lanes{false};
    std::vector<std::uint64_t> lane_ids;
  };

  struct Process {
    std::size_t id = 0;
    recording::Origin origin;
    std::map<recording::QueueTrack, Track> tracks;
    std::size_t queues = 0;
    /// Lanes' ids start above every id that Linux gives a thread.
    std::uint64_t last_lane_id = 10'000'000;
  };

  static std::string arguments_of(const trace::Site& site, const recording::Variant* variant) {
    Json arguments{{"api", to_string(site.api)}};
    if (site.shape) arguments["global"] = to_string(site.shape->global);
    if (site.shape && site.shape->local) arguments["local"] = to_string(*site.shape->local);
    if (site.simd_width) arguments["simd"] = *site.simd_width;
    if (site.program) arguments["build"] = to_hex(*site.program);
    if (variant != nullptr) arguments["variant"] = variant->id;
    return to_line(arguments);
  }

  std::string at(std::uint64_t thread, std::uint64_t ns) const {
    return fmt::format(R"("pid":{},"tid":{},"ts":{})", process_.id, thread,
                       microseconds(process_.origin.until(ns)));
  }

  Track& track_for(const recording::QueueTrack& queue, const recording::Device* device) {
    Track& track = process_.tracks[queue];
    if (track.name.empty()) {
      const std::string label = device != nullptr ? device->label : "";
      track.lanes = recording::Lanes(queue.in_order);
      track.name = queue.tile ? fmt::format("{}, tile {}", label, *queue.tile)
                              : fmt::format("{}, queue {}", label, ++process_.queues);
    }
    return track;
  }

  std::uint64_t lane_id_for(Track& track, std::size_t lane) {
    if (lane == track.lane_ids.size()) {
      track.lane_ids.push_back(++process_.last_lane_id);
      const std::string name =
          lane == 0 ? track.name : fmt::format("{}, lane {}", track.name, lane + 1);
      file_.add(R"("ph":"M","name":"thread_name","pid":{},"tid":{},"args":{{"name":{}}})",
                process_.id, track.lane_ids[lane], to_line(name));
    }
    return track.lane_ids[lane];
  }

  void add_slice(const std::string& members, Track* track, bool has_call,
                 const trace::Command& command) {
    const Timestamps& times = command.times;
    const auto [lane, start_ns, end_ns] =
        track != nullptr ? track->lanes.place(times.start_ns, times.end_ns, command.thread)
                         : recording::Lanes::Placement{0, times.start_ns, times.end_ns};
    const std::string place =
        at(track != nullptr ? lane_id_for(*track, lane) : command.thread, start_ns);
    file_.add(R"("ph":"X",{},{},"dur":{})", members, place, microseconds(end_ns - start_ns));
    if (track == nullptr || !has_call) return;

    // A flow must start in a slice, and calls have slices of their own only if they were timed.
    const std::string call = at(command.thread, times.queued_ns);
    const std::uint64_t flow = file_.new_flow();
    file_.add(R"("ph":"X","name":"enqueue","cat":"enqueue",{},"dur":0.001)", call);
    file_.add(R"("ph":"s","name":"launch","cat":"flow","id":{},{})", flow, call);
    file_.add(R"("ph":"f","bp":"e","name":"launch","cat":"flow","id":{},{})", flow, place);
  }

  EventFile& file_;
  const Origins& origins_;
  recording::Catalogue& catalogue_;
  Process process_;
};

void add_counters(EventFile& file, const std::vector<trace::CounterFile>& devices,
                  const Origins& origins, std::vector<std::string>& notes) {
  std::map<std::string, std::size_t> pids;
  for (const trace::CounterFile& device : devices) {
    const std::string& host = device.header.host;
    if (!pids.contains(host)) pids[host] = file.add_process("devices of " + host);
    const auto add = [&](const trace::CounterTrack& track, std::uint64_t ns, double value) {
      file.add(R"("ph":"C","name":{},"cat":"monitor","pid":{},"ts":{},"args":{{{}:{}}})",
               to_line(track.name), pids[host], microseconds(origins.at(host).until(ns)),
               to_line(track.unit), value);
    };
    read_counters(device, add, notes);
  }
}

}  // namespace

Result<std::vector<std::string>> export_trace_events(const fs::path& recording,
                                                     const fs::path& output) {
  const auto opened = OCLZE_TRY(trace::open_recording(recording));
  std::vector<std::string> notes;
  const auto counters = OCLZE_TRY(trace::find_counter_files(recording, notes));
  const auto origins = recording::origins_of(opened.processes, counters);
  OutputFile target(output);
  OCLZE_TRY(target.check());

  EventFile file(target.stream());
  // A variant's label depends on its namesakes, so a first reading finds them all.
  recording::Catalogue catalogue;
  recording::walk(opened, std::array<recording::Listener*, 1>{&catalogue});
  catalogue.finish();
  CommandEvents commands(file, origins, catalogue);
  add_once(notes, recording::walk(opened, std::array<recording::Listener*, 1>{&commands}).texts);
  add_counters(file, counters, origins, notes);
  file.close();
  OCLZE_TRY(target.finish());
  return notes;
}

}  // namespace oclze::report
