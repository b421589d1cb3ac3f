#include "page/report.hpp"

#include "base/error.hpp"
#include "page/code.hpp"
#include "page/document.hpp"
#include "page/lanes.hpp"
#include "recording/model.hpp"
#include "report/endings.hpp"
#include "report/output_file.hpp"
#include "report/summary_json.hpp"

namespace oclze::page {
namespace {

/// This many slices make about 60 MB of page.
constexpr std::size_t most_slices = 5'000'000;

std::string prefix_of(const trace::Process& process) {
  return process.rank ? fmt::format("rank {}: ", *process.rank)
                      : fmt::format("{} {}: ", process.program, process.pid);
}

std::vector<LaneGroup> named_groups(const std::vector<trace::Process>& processes,
                                    std::vector<recording::Track> tracks) {
  std::vector<LaneGroup> groups;
  std::vector<std::size_t> queues_so_far(processes.size());
  for (recording::Track& track : tracks) {
    std::string name = processes.size() > 1 ? prefix_of(processes[track.process]) : "";
    const auto* queue = std::get_if<recording::QueueTrack>(&track.owner);
    if (queue == nullptr) {
      name += fmt::format("host thread {}", std::get<std::uint32_t>(track.owner));
    } else if (queue->tile) {
      name += fmt::format("tile {}, {}", *queue->tile, track.device);
    } else {
      name += fmt::format("queue {}, {}", ++queues_so_far[track.process], track.device);
    }
    if (!track.lanes.empty()) groups.push_back({std::move(name), std::move(track.lanes)});
  }
  return groups;
}

}  // namespace

Result<std::vector<std::string>> write_report(const fs::path& folder, recording::Grouping grouping,
                                              const fs::path& output) {
  report::OutputFile file(output);
  OCLZE_TRY(file.check());
  auto model = OCLZE_TRY(
      recording::read_model(folder, {summaries_for_code(folder), {{grouping, most_slices}}}));
  const recording::Summary& summary = model.summary(grouping);
  recording::Timeline& timeline = model.timeline;
  std::vector<std::string> notes = summary.notes;
  if (timeline.left_out > 0) {
    notes.push_back(fmt::format(
        "the timeline has the first {} commands, and lacks {}; the tables and histograms have all",
        most_slices, timeline.left_out));
  }

  report::Json rows = report::Json::array();
  for (const recording::Row& row : summary.rows) {
    report::Json described = row.variant ? report::describe_variant(row) : report::describe(row);
    described["activity"] = recording::to_string(row.activity);
    described["label"] = row.label();
    described["histogram"] = timeline.histograms[rows.size()];
    rows.push_back(std::move(described));
  }
  const report::Json code = dumped_code(folder, model, notes);
  report::Json devices = report::Json::array();
  for (const recording::Device& device : summary.devices) devices.push_back(device.label);
  const report::Json about{{"programs", report::describe(summary.processes)},
                           {"devices", devices},
                           {"elapsed_ns", summary.elapsed_ns},
                           {"headlines", report::ending_headlines(summary)},
                           {"bins_an_octave", recording::bins_an_octave},
                           {"notes", notes}};
  std::ostream& out = file.stream();
  write_document(out, Kind::report, [&] {
    out << R"({"about":)" << embeddable(about) << R"(,"rows":)" << embeddable(rows) << R"(,"code":)"
        << embeddable(code) << R"(,"groups":)";
    write_lanes(out, named_groups(summary.processes, std::move(timeline.tracks)));
    out << '}';
  });
  OCLZE_TRY(file.finish());
  return notes;
}

}  // namespace oclze::page
