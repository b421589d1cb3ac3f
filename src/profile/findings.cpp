#include "profile/findings.hpp"

#include <algorithm>

namespace oclze {
namespace {

bool has_duration(const Outcome& outcome) {
  return outcome.times || (outcome.details && outcome.details->duration_ns);
}

/// Requires `has_duration`.
std::uint64_t duration_of(const Outcome& outcome) {
  if (outcome.details && outcome.details->duration_ns) return *outcome.details->duration_ns;
  return outcome.times->end_ns - outcome.times->start_ns;
}

}  // namespace

ProfileRecord Findings::in_full(const Record& kept) {
  const Site& site = *kept.site;
  const Outcome& outcome = kept.outcome;
  ProfileRecord record = outcome.details ? *outcome.details : ProfileRecord();
  record.name = site.subject->name;
  record.device = site.subject->device;
  record.shape = site.shape;
  record.resources = site.subject->resources;
  record.resources.local_bytes = site.local_bytes;
  record.bytes = site.bytes;
  record.timestamps = outcome.times;
  if (has_duration(outcome)) record.duration_ns = duration_of(outcome);
  return record;
}

Findings::Row& Findings::row(std::string_view name) {
  const auto found = rows_.find(name);
  return found != rows_.end() ? found->second : rows_[std::string(name)];
}

Findings::Counter& Findings::counter_for(const void* owner, std::string_view name, Draw draw) {
  if (draw.pick != Pick::passed_over) draw = {};
  const std::lock_guard lock(mutex_);
  has_passed_over_ |= draw.pick == Pick::passed_over;
  Row& found = row(name);
  const std::tuple key(owner, draw.pick, draw.size_class, draw.level);
  return found.counters.try_emplace(key, found.tally, draw).first->second;
}

bool Findings::introduce(const Site& site) {
  constexpr std::size_t most_variants = 64;
  const std::lock_guard lock(mutex_);
  if (!site.subject->device.empty()) notes_.devices.insert(site.subject->device);
  Row& found = row(site.subject->name);
  const bool is_first =
      found.variants.size() < most_variants && found.variants.insert(site.variant).second;
  if (is_first) found.tally.expect_first(site.work);
  return is_first;
}

[[gnu::always_inline]] inline void Findings::tally(const FinishedLaunch& finished) {
  const auto& [launch, outcome] = finished;
  if (has_duration(outcome)) {
    const std::uint64_t ns = duration_of(outcome);
    launch.tally->add_duration(ns, {launch.site->work, launch.is_first}, launch.draw);
    timed_ns_ = saturating_add(timed_ns_, ns);
  } else {
    count_untimed(outcome);
  }
}

[[gnu::noinline]] void Findings::count_untimed(const Outcome& outcome) {
  ++notes_.untimed_by_reason[outcome.details->untimed_reason];
}

void Findings::add(std::span<FinishedLaunch> launches) {
  Returns<const Site> sites;
  const std::lock_guard lock(mutex_);
  finished_ += launches.size();
  for (FinishedLaunch& finished : launches) {
    tally(finished);
    auto& [launch, outcome] = finished;
    if (records_.size() < max_records_) {
      records_.push_back({std::move(launch.site), launch.number, std::move(outcome)});
      continue;
    }
    ++notes_.dropped_records;
    if (!records_.empty()) {
      Record& oldest = records_[oldest_record_];
      if (++oldest_record_ == records_.size()) oldest_record_ = 0;
      launch.site = std::exchange(oldest.site, std::move(launch.site));
      oldest.number = launch.number;
      oldest.outcome = std::move(outcome);
    }
    sites.add(std::move(launch.site));
  }
}

void Findings::drop_records() {
  const std::lock_guard lock(mutex_);
  records_ = std::vector<Record>();
  oldest_record_ = 0;
}

void Findings::fold_counters(Row& row) {
  for (auto& [key, counter] : row.counters) {
    const std::uint64_t made = counter.made_.load(std::memory_order_relaxed);
    const std::uint64_t more = made - std::exchange(counter.folded_, made);
    row.tally.add_calls(counter.draw_, more);
    if (counter.draw_.pick != Pick::passed_over) watched_ += more;
  }
}

std::uint64_t Findings::count_unfinished() {
  for (auto& [name, each] : rows_) fold_counters(each);
  return watched_ - finished_;
}

std::optional<KernelStats> Findings::query(std::string_view name) {
  const std::lock_guard lock(mutex_);
  const auto found = rows_.find(name);
  if (found == rows_.end()) return std::nullopt;
  fold_counters(found->second);
  return Tally::summary(found->first, {{&found->second.tally}});
}

std::vector<KernelStats> Findings::ranked() {
  const std::lock_guard lock(mutex_);
  std::vector<KernelStats> all;
  all.reserve(rows_.size());
  for (auto& [name, each] : rows_) {
    fold_counters(each);
    all.push_back(Tally::summary(name, {{&each.tally}}));
  }
  std::ranges::stable_sort(all, costs_more);
  return all;
}

std::uint64_t Findings::total_ns() {
  if (const std::lock_guard lock(mutex_); !has_passed_over_) return timed_ns_;
  std::uint64_t total = 0;
  for (const KernelStats& stats : ranked())
    total = saturating_add(total, projected(stats, stats.time).value_or(Durations()).total_ns);
  return total;
}

std::vector<ProfileRecord> Findings::records() {
  const std::lock_guard lock(mutex_);
  std::vector<const Record*> sorted;
  sorted.reserve(records_.size());
  for (const Record& each : records_) sorted.push_back(&each);
  std::ranges::sort(sorted, {}, &Record::number);
  std::vector<ProfileRecord> all;
  all.reserve(sorted.size());
  for (const Record* each : sorted) all.push_back(in_full(*each));
  return all;
}

Findings::Notes Findings::notes() {
  const std::lock_guard lock(mutex_);
  notes_.unfinished = count_unfinished();
  return notes_;
}

void Findings::give_up_in_child() {
  if (const std::uint64_t unfinished = count_unfinished())
    notes_.untimed_by_reason["it was unfinished when this process was forked"] += unfinished;
  finished_ = watched_;
  pending = 0;
}

void FindingsSink::end_batch() noexcept {
  if (batch_.empty()) return;
  try {
    findings_->add(batch_);
  } catch (const std::bad_alloc&) {
    // The launches stay counted, without their times.
  }
  findings_->pending -= static_cast<std::int64_t>(batch_.size());
  batch_.clear();
}

}  // namespace oclze
