#include "page/report.hpp"

#include "base/error.hpp"
#include "page/code.hpp"
#include "page/document.hpp"
#include "page/lanes.hpp"
#include "recording/model.hpp"
#include "report/endings.hpp"
#include "report/explanation.hpp"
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

/// Gives each rank's kernel time, and how each kernel's differs between them.
report::Json describe_ranks(const recording::Summary& summary) {
  report::Json totals = report::Json::array();
  for (const auto& [rank, ns] : summary.kernel_ns_by_rank())
    totals.push_back({{"rank", rank}, {"kernel_ns", ns}});
  report::Json spreads = report::Json::array();
  for (const recording::Row& row : summary.by_program) {
    const auto spread = summary.rank_spread(row);
    if (!spread) continue;
    spreads.push_back({{"label", row.label()},
                       {"least_ns", spread->least_ns},
                       {"mean_ns", spread->mean_ns},
                       {"most_ns", spread->most_ns},
                       {"slowest_rank", spread->slowest_rank}});
  }
  return {{"totals", totals}, {"spreads", spreads}};
}

}  // namespace

Result<std::vector<std::string>> write_report(const fs::path& folder, recording::Grouping grouping,
                                              const fs::path& output) {
  report::OutputFile file(output);
  OCLZE_TRY(file.check());
  auto model = OCLZE_TRY(
      recording::read_model(folder, {summaries_for_code(folder), {{grouping, most_slices}}, true}));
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
                           {"ranks", describe_ranks(summary)},
                           {"headlines", report::ending_headlines(summary)},
                           {"bins_an_octave", recording::bins_an_octave},
                           {"notes", notes}};
  std::ostream& out = file.stream();
  write_document(out, Kind::report, [&] {
    out << R"({"about":)" << embeddable(about) << R"(,"rows":)" << embeddable(rows) << R"(,"code":)"
        << embeddable(code) << R"(,"explanation":)"
        << embeddable(report::describe(*summary.explanation)) << R"(,"groups":)";
    write_lanes(out, named_groups(summary.processes, std::move(timeline.tracks)));
    out << '}';
  });
  OCLZE_TRY(file.finish());
  return notes;
}

}  // namespace oclze::page
