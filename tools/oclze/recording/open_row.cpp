#include "recording/open_row.hpp"

#include <utility>

namespace oclze::recording {
namespace {

void add_sums(const Row& part, Row& row) {
  if (row.simd_width != part.simd_width) row.simd_width.reset();
  row.unfinished += part.unfinished;
  if (part.bytes) row.bytes = saturating_add(row.bytes.value_or(0), *part.bytes);
  for (const auto sum : {&Row::timed_bytes, &Row::queued_ns, &Row::submitted_ns})
    row.*sum = saturating_add(row.*sum, part.*sum);
  row.builds.insert(part.builds.begin(), part.builds.end());
  for (const auto& [rank, total_ns] : part.total_ns_by_rank) row.total_ns_by_rank[rank] += total_ns;
}

}  // namespace

void OpenRow::add_site(const trace::Site& site) {
  if (row_.simd_width != site.simd_width) row_.simd_width.reset();
  if (site.program) row_.builds.insert(*site.program);
}

void OpenRow::add(const trace::Command& command, Draw draw, std::uint64_t work,
                  std::optional<std::uint64_t> rank) {
  if (command.only_counted > 0) {
    only_counted_ = saturating_add(only_counted_, command.only_counted);
    return;
  }
  tally_.add_calls(draw);
  if (command.unfinished()) tally_.note_in_flight(draw);
  if (draw.pick == Pick::passed_over) ++passed_over_;
  Extrapolation* of_rank = rank && draw.pick != Pick::certain ? &by_rank_[*rank] : nullptr;
  if (of_rank != nullptr) of_rank->add_calls(draw);
  if (command.unfinished()) ++row_.unfinished;
  if (command.bytes) row_.bytes = saturating_add(row_.bytes.value_or(0), *command.bytes);
  if (command.state == trace::State::timed || draw.pick == Pick::passed_over)
    row_.timed_bytes = saturating_add(row_.timed_bytes, command.bytes.value_or(0));
  if (command.state != trace::State::timed) return;

  const Timestamps& times = command.times;
  const std::uint64_t duration_ns = times.end_ns - times.start_ns;
  add_launch({times.start_ns, duration_ns, work, draw});
  if (of_rank != nullptr) of_rank->add_duration(duration_ns, draw);
  row_.queued_ns = saturating_add(row_.queued_ns, times.submit_ns - times.queued_ns);
  row_.submitted_ns = saturating_add(row_.submitted_ns, times.start_ns - times.submit_ns);
  if (rank) row_.total_ns_by_rank[*rank] += duration_ns;
}

void OpenRow::add_launch(Launch launch) {
  if (row_.activity == trace::Activity::kernel &&
      (!earliest_ || launch.start_ns < earliest_->start_ns)) {
    tally_.expect_first(launch.work);
    const auto later = std::exchange(earliest_, launch);
    if (!later) return;
    launch = *later;
  }
  tally_.add_duration(launch.duration_ns, {launch.work}, launch.draw);
}

void OpenRow::end_process() {
  if (const auto first = std::exchange(earliest_, std::nullopt))
    tally_.add_duration(first->duration_ns, {first->work, true}, first->draw);
}

Row OpenRow::close(std::span<const OpenRow* const> parts) {
  Row row = parts.front()->row_;
  for (const OpenRow* part : parts.subspan(1)) add_sums(part->row_, row);
  std::vector<const Tally*> tallies;
  std::map<std::uint64_t, std::vector<const Extrapolation*>> by_rank;
  std::uint64_t only_counted = 0;
  tallies.reserve(parts.size());
  for (const OpenRow* part : parts) {
    tallies.push_back(&part->tally_);
    only_counted = saturating_add(only_counted, part->only_counted_);
    for (const auto& [rank, extrapolation] : part->by_rank_)
      by_rank[rank].push_back(&extrapolation);
  }
  row.stats = Tally::summary("", tallies);
  row.stats.calls = saturating_add(row.stats.calls, only_counted);
  if (!row.stats.estimate) return row;

  // The sums are extended to the launches that sampling passed over.
  Durations timed = *row.stats.time;
  const double scale =
      static_cast<double>(row.durations()->count) / static_cast<double>(timed.count);
  for (std::uint64_t* sum : {&row.queued_ns, &row.submitted_ns})
    *sum = whole_ns(static_cast<double>(*sum) * scale);
  for (auto& [rank, total_ns] : row.total_ns_by_rank) {
    timed.total_ns = total_ns;
    if (const auto estimate = Extrapolation::estimate(by_rank[rank], timed))
      total_ns = estimate->total_ns;
  }
  return row;
}

}  // namespace oclze::recording
