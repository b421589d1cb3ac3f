#include "report/trace_events.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>

#include "base/error.hpp"
#include "base/kernel_names.hpp"
#include "report/json.hpp"
#include "trace/reader.hpp"

namespace oclze::report {
namespace {

using trace::Activity;

std::string text_of(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

/// The format counts microseconds. As text they keep every nanosecond.
std::string microseconds(std::uint64_t ns) { return fmt::format("{}.{:03}", ns / 1000, ns % 1000); }

class EventFile {
 public:
  explicit EventFile(const fs::path& path) : out_(path) {
    out_ << R"({"version":1,"displayTimeUnit":"ns","traceEvents":[)";
  }

  template <class... Args>
  void add(fmt::format_string<Args...> members, Args&&... args) {
    out_ << std::exchange(separator_, ",\n{") << fmt::format(members, std::forward<Args>(args)...)
         << '}';
  }

  bool close() {
    out_ << "\n]}\n";
    out_.close();
    return out_.good();
  }

  std::uint64_t new_flow() { return ++flows_; }

 private:
  std::ofstream out_;
  const char* separator_ = "\n{";
  std::uint64_t flows_ = 0;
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
  /// `origin_ns` is what the process's clock read at the start of the whole recording. It may have
  /// wrapped, if that was before the host was started.
  ProcessExport(EventFile& file, std::size_t pid, std::uint64_t origin_ns)
      : file_(file), pid_(pid), origin_ns_(origin_ns) {}

  trace::CommandSink sink_for(const trace::Site& site) {
    constexpr std::array categories{"kernel", "transfer", "command", "build", "host"};
    const std::string title = fmt::format(R"("name":{},"cat":"{}")", text_of(demangled(site.name)),
                                          categories.at(static_cast<std::size_t>(site.activity)));
    Track* track = site.activity <= Activity::other_command ? &track_for(site) : nullptr;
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
    if (site.program) arguments["build"] = fmt::format("{:016x}", *site.program);
    return text_of(arguments);
  }

  std::string at(std::uint64_t thread, std::uint64_t ns) const {
    const auto since_origin = static_cast<std::int64_t>(ns - origin_ns_);
    return fmt::format(
        R"("pid":{},"tid":{},"ts":{})", pid_, thread,
        microseconds(static_cast<std::uint64_t>(std::max<std::int64_t>(since_origin, 0))));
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
              last_lane_, text_of(name));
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
    file_.add(R"("ph":"X","name":"enqueue","cat":"host",{},"dur":0.001)", call);
    file_.add(R"("ph":"s","name":"launch","cat":"flow","id":{},{})", flow, call);
    file_.add(R"("ph":"f","bp":"e","name":"launch","cat":"flow","id":{},{})", flow, place);
  }

  EventFile& file_;
  std::size_t pid_;
  std::uint64_t origin_ns_;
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

}  // namespace

Result<std::vector<std::string>> export_trace_events(const fs::path& recording,
                                                     const fs::path& output) {
  auto opened = OCLZE_TRY(trace::open_recording(recording));
  std::vector<std::string> notes = opened.warnings;
  std::error_code error;
  // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  const auto existing = fs::symlink_status(output, error);
  const bool in_place = fs::exists(existing) && !fs::is_regular_file(existing);
  const Staging staging(output.parent_path());
  EventFile file(in_place ? output : staging.path());

  // Processes of one host share a clock. Only the calendar relates one host to another.
  auto by_age = opened.processes;
  std::ranges::sort(by_age, {}, &trace::Process::started_unix_ns);
  std::map<std::string, std::uint64_t> origins;
  for (const auto& process : by_age) {
    origins.try_emplace(process.host,
                        process.started_ns - (process.started_unix_ns - by_age[0].started_unix_ns));
  }

  std::size_t pid = 0;  // Real ones repeat between hosts.
  for (const auto& process : opened.processes) {
    file.add(R"("ph":"M","name":"process_name","pid":{},"args":{{"name":{}}})", ++pid,
             text_of(title_of(process)));
    ProcessExport exporter(file, pid, origins[process.host]);
    for (auto& note :
         read_commands(process, [&](const trace::Site& site) { return exporter.sink_for(site); })) {
      if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
    }
  }

  const bool written =
      file.close() && (in_place || std::rename(staging.path().c_str(), output.c_str()) == 0);
  const int cause = errno;
  if (!written) return system_error("cannot write " + output.native(), cause);
  return notes;
}

}  // namespace oclze::report
