#include "report/summary.hpp"

#include <algorithm>
#include <array>

#include "base/add_once.hpp"
#include "base/error.hpp"
#include "base/kernel_names.hpp"
#include "profile/aggregator.hpp"

namespace oclze::report {
namespace {

using trace::Activity;

struct Gathering {
  Row row;
  Tally tally;
  std::uint64_t passed_over = 0;
  std::map<std::uint64_t, Extrapolation> by_rank;
  /// Each process compiles for itself, so each has a first launch.
  const trace::Process* last_process = nullptr;
};

/// Makes a row's sums cover the launches that sampling passed over.
void extend_sums(Gathering& gathering) {
  Row& row = gathering.row;
  Durations timed = *row.stats.time;
  const double scale =
      static_cast<double>(row.durations()->count) / static_cast<double>(timed.count);
  for (std::uint64_t* sum : {&row.queued_ns, &row.submitted_ns}) {
    *sum = whole_ns(static_cast<double>(*sum) * scale);
  }
  for (auto& [rank, total_ns] : row.total_ns_by_rank) {
    timed.total_ns = total_ns;
    if (const auto estimate = gathering.by_rank[rank].estimate(timed))
      total_ns = estimate->total_ns;
  }
}

class Summarizer {
 public:
  explicit Summarizer(Grouping grouping) : grouping_(grouping) {}

  void add(const trace::Process& process) {
    summary_.dropped += process.dropped;
    if (process.rank) summary_.ranks.insert(*process.rank);
    add_notes(read_commands(process, [&](const trace::Site& site) -> trace::CommandSink {
      if (site.tile && !grouping_.by_tile)
        return [](const trace::Command& /*counted with its launch*/) {};
      return [this, &process, &gathering = row_for(site),
              size_class = size_class_of(site.shape)](const trace::Command& command) {
        add(process, command, {command.pick, size_class}, gathering);
      };
    }));
  }

  void add_notes(const std::vector<std::string>& notes) { add_once(summary_.notes, notes); }

  Summary finish(std::vector<trace::Process> processes) {
    std::uint64_t unestimated = 0;
    for (auto& [key, gathering] : rows_) {
      gathering.row.stats = gathering.tally.summary(gathering.row.label());
      if (!gathering.row.stats.time) unestimated += gathering.passed_over;
      gathering.row.spread = gathering.tally.spread();
      if (gathering.row.stats.estimate) extend_sums(gathering);
      if (gathering.row.stats.calls > 0) summary_.rows.push_back(std::move(gathering.row));
    }
    std::ranges::stable_sort(summary_.rows, costs_more, &Row::stats);
    if (unestimated > 0) {
      summary_.notes.push_back(
          fmt::format("{} launches are in rows of which sampling timed none, so no total or share "
                      "includes them",
                      unestimated));
    }
    summary_.processes = std::move(processes);
    return std::move(summary_);
  }

 private:
  Gathering& row_for(const trace::Site& site) {
    if (!site.device.empty()) summary_.devices.insert(site.device);
    summary_.has_level_zero |= site.api == Api::level_zero;
    Gathering& gathering = rows_[key_of(site, grouping_)];
    if (gathering.row.symbol.empty()) {
      gathering.row = {site.activity, demangled(site.name),
                       site.name,     grouping_.by_shape ? site.shape : std::nullopt,
                       site.tile,     site.simd_width,
                       site.direction};
    } else if (gathering.row.simd_width != site.simd_width) {
      gathering.row.simd_width.reset();
    }
    if (site.program) gathering.row.builds.insert(*site.program);
    return gathering;
  }

  void add(const trace::Process& process, const trace::Command& command, Draw draw,
           Gathering& gathering) {
    Row& row = gathering.row;
    const bool first = std::exchange(gathering.last_process, &process) != &process;
    gathering.tally.add_call(draw);
    if (draw.pick == Pick::passed_over) ++gathering.passed_over;
    Extrapolation* of_rank =
        process.rank && draw.pick != Pick::certain ? &gathering.by_rank[*process.rank] : nullptr;
    if (of_rank != nullptr) of_rank->add_call(draw);
    if (command.unfinished()) ++row.unfinished;
    if (command.bytes) row.bytes = saturating_add(row.bytes.value_or(0), *command.bytes);
    if (command.state != trace::State::timed) return;

    const Timestamps& times = command.times;
    const std::uint64_t duration_ns = times.end_ns - times.start_ns;
    gathering.tally.add_duration(duration_ns, first && row.activity == Activity::kernel, draw);
    if (of_rank != nullptr) of_rank->add_duration(duration_ns, draw);
    row.timed_bytes = saturating_add(row.timed_bytes, command.bytes.value_or(0));
    row.queued_ns = saturating_add(row.queued_ns, times.submit_ns - times.queued_ns);
    row.submitted_ns = saturating_add(row.submitted_ns, times.start_ns - times.submit_ns);
    if (process.rank) row.total_ns_by_rank[*process.rank] += duration_ns;
    summary_.elapsed_ns =
        std::max(summary_.elapsed_ns, times.end_ns - std::min(process.started_ns, times.end_ns));
  }

  Grouping grouping_;
  Summary summary_;
  std::map<RowKey, Gathering> rows_;
};

}  // namespace

RowKey key_of(const trace::Site& site, Grouping grouping) {
  const Row row{
      .name = site.name, .shape = grouping.by_shape ? site.shape : std::nullopt, .tile = site.tile};
  return {site.activity, row.label(), site.direction,
          grouping.by_build ? site.program.value_or(0) : 0};
}

RowKey key_of(const Row& row, Grouping grouping) {
  trace::Site site{.activity = row.activity,
                   .name = row.symbol,
                   .direction = row.direction,
                   .shape = row.shape,
                   .tile = row.tile};
  if (!row.builds.empty()) site.program = *row.builds.begin();
  return key_of(site, grouping);
}

std::string_view to_string(trace::Activity activity) {
  constexpr std::array names{"kernel", "transfer", "other_command", "build", "host_call"};
  return names.at(static_cast<std::size_t>(activity));
}

std::string Row::label() const {
  std::string text = name;
  if (shape) {
    text += fmt::format(" [{} / {}]", oclze::to_string(shape->global),
                        shape->local ? oclze::to_string(*shape->local) : "auto");
  }
  return tile ? fmt::format("{} [tile {}]", text, *tile) : text;
}

std::optional<Durations> Row::durations() const { return projected(stats, stats.time); }

std::optional<double> Row::bytes_per_second() const {
  if (!bytes || total_ns() == 0) return std::nullopt;
  return static_cast<double>(timed_bytes) * 1e9 / static_cast<double>(total_ns());
}

std::vector<const Row*> Summary::rows_of(Activity activity) const {
  std::vector<const Row*> chosen;
  for (const Row& row : rows) {
    if (row.activity == activity) chosen.push_back(&row);
  }
  return chosen;
}

bool Summary::has_estimates() const {
  return std::ranges::any_of(rows, [](const Row& row) { return row.stats.estimate.has_value(); });
}

std::string_view to_string(trace::Direction direction) {
  switch (direction) {
    case trace::Direction::to_device: return "to device";
    case trace::Direction::to_host: return "to host";
    case trace::Direction::within_device: return "within device";
    case trace::Direction::within_host: return "within host";
    default: return "";
  }
}

Result<Summary> summarize(const fs::path& recording, Grouping grouping) {
  auto opened = OCLZE_TRY(trace::open_recording(recording));
  Summarizer summarizer(grouping);
  summarizer.add_notes(opened.warnings);
  for (const auto& process : opened.processes) summarizer.add(process);

  Summary summary = summarizer.finish(std::move(opened.processes));
  if (summary.dropped > 0) {
    summary.notes.push_back(
        fmt::format("{} records were dropped for lack of disk space", summary.dropped));
  }
  if (summary.has_estimates()) {
    summary.notes.emplace_back(
        "launches were sampled, so kernels' sums, means and shares are estimates");
  }
  if (summary.processes.empty() && opened.warnings.empty()) {
    summary.notes.emplace_back(
        "no process was traced: the program used neither OpenCL nor Level Zero, found no driver, "
        "could not write in the folder, or brings an OpenCL loader of its own that ignores layers");
  }
  return summary;
}

}  // namespace oclze::report
