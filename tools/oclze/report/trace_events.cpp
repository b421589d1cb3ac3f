#include "report/trace_events.hpp"

#include <algorithm>
#include <map>

#include "base/add_once.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/kernel_names.hpp"
#include "report/json.hpp"
#include "report/origins.hpp"
#include "report/output_file.hpp"
#include "report/summary.hpp"

namespace oclze::report {
namespace {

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

  /// Gives its id. Real ones repeat between hosts.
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

/// Slices that do not overlap. They come thread by thread, not in the order of time.
struct Lane {
  /// Takes the slice if it has room for it.
  bool take(std::uint64_t start_ns, std::uint64_t end_ns) {
    const auto after = end_by_start.lower_bound(end_ns);
    if (after != end_by_start.begin() && std::prev(after)->second > start_ns) return false;
    if (end_ns > start_ns) end_by_start.emplace_hint(after, start_ns, end_ns);
    if (end_by_start.size() > most_remembered) {  // The oldest gap is given up.
      const auto second = std::next(end_by_start.begin());
      end_by_start.begin()->second = second->second;
      end_by_start.erase(second);
    }
    return true;
  }

  static constexpr std::size_t most_remembered = 1 << 16;
  std::uint64_t id;
  std::map<std::uint64_t, std::uint64_t> end_by_start;
};

/// The lanes of one queue: work that overlaps goes on separate ones.
struct Track {
  std::string name;
  std::vector<Lane> lanes;
};

class ProcessExport {
 public:
  ProcessExport(EventFile& file, std::size_t pid, Origin origin)
      : file_(file), pid_(pid), origin_(origin) {}

  trace::CommandSink sink_for(const trace::Site& site) {
    const std::string title = fmt::format(R"("name":{},"cat":"{}")", to_line(demangled(site.name)),
                                          to_string(site.activity));
    Track* track = runs_on_queue(site.activity) ? &track_for(site) : nullptr;
    return [this, title, track, arguments = arguments_of(site),
            has_call = !site.tile](const trace::Command& command) {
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
  static std::string arguments_of(const trace::Site& site) {
    Json arguments{{"api", to_string(site.api)}};
    if (site.shape) arguments["global"] = to_string(site.shape->global);
    if (site.shape && site.shape->local) arguments["local"] = to_string(*site.shape->local);
    if (site.simd_width) arguments["simd"] = *site.simd_width;
    if (site.program) arguments["build"] = to_hex(*site.program);
    return to_line(arguments);
  }

  std::string at(std::uint64_t thread, std::uint64_t ns) const {
    return fmt::format(R"("pid":{},"tid":{},"ts":{})", pid_, thread,
                       microseconds(origin_.until(ns)));
  }

  Track& track_for(const trace::Site& site) {
    Track& track = tracks_[{site.api, site.queue, site.tile, site.device}];
    if (track.name.empty()) {
      track.name = site.tile ? fmt::format("{}, tile {}", site.device, *site.tile)
                             : fmt::format("{}, queue {}", site.device, ++queues_);
    }
    return track;
  }

  std::uint64_t lane_for(Track& track, const Timestamps& times) {
    for (Lane& lane : track.lanes) {
      if (lane.take(times.start_ns, times.end_ns)) return lane.id;
    }
    const std::string name = track.lanes.empty()
                                 ? track.name
                                 : fmt::format("{}, lane {}", track.name, track.lanes.size() + 1);
    track.lanes.emplace_back(Lane{++last_lane_}).take(times.start_ns, times.end_ns);
    file_.add(R"("ph":"M","name":"thread_name","pid":{},"tid":{},"args":{{"name":{}}})", pid_,
              last_lane_, to_line(name));
    return last_lane_;
  }

  void add_slice(const std::string& members, Track* track, bool has_call,
                 const trace::Command& command) {
    const Timestamps& times = command.times;
    const std::string place =
        at(track != nullptr ? lane_for(*track, times) : command.thread, times.start_ns);
    file_.add(R"("ph":"X",{},{},"dur":{})", members, place,
              microseconds(times.end_ns - times.start_ns));
    if (track == nullptr || !has_call) return;

    // A flow must start in a slice, and calls have slices of their own only if they were timed.
    const std::string call = at(command.thread, times.queued_ns);
    const std::uint64_t flow = file_.new_flow();
    file_.add(R"("ph":"X","name":"enqueue","cat":"enqueue",{},"dur":0.001)", call);
    file_.add(R"("ph":"s","name":"launch","cat":"flow","id":{},{})", flow, call);
    file_.add(R"("ph":"f","bp":"e","name":"launch","cat":"flow","id":{},{})", flow, place);
  }

  EventFile& file_;
  std::size_t pid_;
  Origin origin_;
  std::map<std::tuple<Api, std::uint64_t, std::optional<std::uint32_t>, std::string>, Track>
      tracks_;
  std::size_t queues_ = 0;
  /// Above every id that Linux gives a thread.
  std::uint64_t last_lane_ = 10'000'000;
};

std::string title_of(const trace::Process& process) {
  const std::string rank = process.rank ? fmt::format("rank {}: ", *process.rank) : "";
  return fmt::format("{}{} ({} on {})", rank, process.program, process.pid, process.host);
}

void add_counters(EventFile& file, const std::vector<trace::CounterFile>& devices,
                  const std::map<std::string, Origin>& origins, std::vector<std::string>& notes) {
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
  std::vector<std::string> notes = opened.warnings;
  const auto counters = OCLZE_TRY(trace::find_counter_files(recording, notes));
  const auto origins = origins_of(opened.processes, counters);
  OutputFile target(output);
  OCLZE_TRY(target.check());

  EventFile file(target.stream());
  for (const auto& process : opened.processes) {
    ProcessExport exporter(file, file.add_process(title_of(process)), origins.at(process.host));
    add_once(notes, read_commands(
                        process, [&](const trace::Site& site) { return exporter.sink_for(site); }));
  }
  add_counters(file, counters, origins, notes);
  file.close();
  OCLZE_TRY(target.finish());
  return notes;
}

}  // namespace oclze::report
