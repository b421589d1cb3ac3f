#include "recording/summarizer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/kernel_names.hpp"

namespace oclze::recording {
namespace {

std::optional<LaunchShape> shape_under(Grouping grouping, const trace::Site& site) {
  if (grouping.by_shape) return site.shape;
  if (!grouping.by_group_size || !site.shape || !site.shape->local) return std::nullopt;
  return LaunchShape{*site.shape->local, site.shape->local};
}

}  // namespace

void Summarizer::begin_process(const trace::Process& process) {
  process_ = &process;
  // A process has a file from before each exec, and ends only once.
  std::erase_if(summary_.abrupt_ends, [&](const AbruptEnd& end) {
    return end.process.pid == process.pid && end.process.host == process.host &&
           end.in_flight.empty() && end.process.ending.kind == process.ending.kind;
  });
  if (process.ending.is_abrupt()) summary_.abrupt_ends.push_back({process});
  if (process.rank) summary_.ranks.insert(*process.rank);
}

trace::CommandSink Summarizer::sink_for(const trace::Site& site) {
  OpenRow* open = row_for(site);
  if (open == nullptr) return {};
  return [this, open, size_class = size_class_of(site.shape)](const trace::Command& command) {
    add(command, {command.pick, size_class}, *open);
  };
}

std::optional<std::size_t> Summarizer::row_id(const trace::Site& site) {
  const OpenRow* open = row_for(site);
  return open != nullptr ? std::optional(open->row.id) : std::nullopt;
}

Summarizer::OpenRow* Summarizer::row_for(const trace::Site& site) {
  // A tile's share of a launch is already part of that launch's own record.
  if (site.tile && !grouping_.by_tile) return nullptr;
  if (!site.device.empty()) summary_.devices.insert(site.device);
  summary_.has_level_zero |= site.api == Api::level_zero;

  Row fresh{.activity = site.activity,
            .name = site.name,
            .symbol = site.name,
            .shape = shape_under(grouping_, site),
            .tile = site.tile,
            .simd_width = site.simd_width,
            .direction = site.direction,
            .id = rows_.size()};
  const std::uint64_t build = grouping_.by_build ? site.program.value_or(0) : 0;
  const auto [place, is_new] =
      rows_.try_emplace({site.activity, fresh.label(), site.direction, build});
  Row& row = place->second.row;
  if (is_new) {
    row = std::move(fresh);
    row.name = demangled(site.name);
  }
  if (row.simd_width != site.simd_width) row.simd_width.reset();
  if (site.program) row.builds.insert(*site.program);
  return &place->second;
}

void Summarizer::add(const trace::Command& command, Draw draw, OpenRow& open) {
  const trace::Process& process = *process_;
  Row& row = open.row;
  if (command.only_counted > 0) {
    open.only_counted = saturating_add(open.only_counted, command.only_counted);
    if (!row.tile)
      summary_.only_counted = saturating_add(summary_.only_counted, command.only_counted);
    return;
  }
  const bool first = std::exchange(open.last_process, &process) != &process;
  open.tally.add_call(draw);
  if (draw.pick == Pick::passed_over) ++open.passed_over;
  Extrapolation* of_rank =
      process.rank && draw.pick != Pick::certain ? &open.by_rank[*process.rank] : nullptr;
  if (of_rank != nullptr) of_rank->add_call(draw);
  if (command.unfinished()) {
    ++row.unfinished;
    if (process.ending.is_abrupt()) ++summary_.abrupt_ends.back().in_flight[row.name];
  }
  if (command.bytes) row.bytes = saturating_add(row.bytes.value_or(0), *command.bytes);
  if (command.state != trace::State::timed) return;

  const Timestamps& times = command.times;
  const std::uint64_t duration_ns = times.end_ns - times.start_ns;
  open.tally.add_duration(duration_ns, first && row.activity == trace::Activity::kernel, draw);
  if (of_rank != nullptr) of_rank->add_duration(duration_ns, draw);
  row.timed_bytes = saturating_add(row.timed_bytes, command.bytes.value_or(0));
  row.queued_ns = saturating_add(row.queued_ns, times.submit_ns - times.queued_ns);
  row.submitted_ns = saturating_add(row.submitted_ns, times.start_ns - times.submit_ns);
  if (process.rank) row.total_ns_by_rank[*process.rank] += duration_ns;
  summary_.elapsed_ns =
      std::max(summary_.elapsed_ns, times.end_ns - std::min(process.started_ns, times.end_ns));
}

Row Summarizer::OpenRow::close() && {
  row.stats = tally.summary(row.label());
  row.stats.calls = saturating_add(row.stats.calls, only_counted);
  row.spread = tally.spread();
  if (!row.stats.estimate) return std::move(row);

  // The sums are extended to the launches that sampling passed over.
  Durations timed = *row.stats.time;
  const double scale =
      static_cast<double>(row.durations()->count) / static_cast<double>(timed.count);
  for (std::uint64_t* sum : {&row.queued_ns, &row.submitted_ns}) {
    *sum = whole_ns(static_cast<double>(*sum) * scale);
  }
  for (auto& [rank, total_ns] : row.total_ns_by_rank) {
    timed.total_ns = total_ns;
    if (const auto estimate = by_rank[rank].estimate(timed)) total_ns = estimate->total_ns;
  }
  return std::move(row);
}

void Summarizer::complete_abrupt_ends(const trace::Recording& recording) {
  auto& ends = summary_.abrupt_ends;
  for (const trace::EndedProgram& program : recording.ended_programs) {
    const bool is_listed = std::ranges::any_of(ends, [&](const AbruptEnd& end) {
      return end.process.pid == program.pid && end.process.rank == program.rank;
    });
    if (!is_listed)
      ends.push_back({{.pid = program.pid, .rank = program.rank, .ending = program.ending}});
  }
  std::ranges::stable_sort(ends, {}, [](const AbruptEnd& end) {
    return end.process.ending.kind != trace::Ending::Kind::crashed;
  });
}

Summary Summarizer::finish(const trace::Recording& recording, std::vector<std::string> notes) && {
  std::uint64_t unestimated = 0;
  summary_.rows.reserve(rows_.size());
  for (auto place = rows_.begin(); place != rows_.end(); place = rows_.erase(place)) {
    const std::uint64_t passed_over = place->second.passed_over;
    Row row = std::move(place->second).close();
    if (!row.stats.time) unestimated += passed_over;
    if (row.stats.calls > 0) summary_.rows.push_back(std::move(row));
  }
  std::ranges::stable_sort(summary_.rows, costs_more, &Row::stats);

  if (unestimated > 0) {
    notes.push_back(fmt::format(
        "{} launches are in rows of which sampling timed none, so no total or share includes them",
        unestimated));
  }
  if (summary_.has_estimates())
    notes.emplace_back("launches were sampled, so kernels' sums, means and shares are estimates");
  if (recording.processes.empty() && recording.warnings.empty() && recording.dropped == 0) {
    notes.emplace_back(
        "no process was traced: the program used neither OpenCL nor Level Zero, found no driver, "
        "or brings an OpenCL loader of its own that ignores layers");
  }
  complete_abrupt_ends(recording);
  summary_.dropped = recording.dropped;
  summary_.processes = recording.processes;
  summary_.notes = std::move(notes);
  return std::move(summary_);
}

}  // namespace oclze::recording
