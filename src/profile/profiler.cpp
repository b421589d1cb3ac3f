#include <algorithm>

#include <oclze/profiler.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "profile/clock.hpp"
#include "profile/core.hpp"
#include "profile/tables.hpp"

namespace oclze {
namespace {

std::vector<ProfileRecord> in_launch_order(const Findings& findings) {
  std::vector<const Launch*> launches;
  launches.reserve(findings.records.size());
  for (const auto& launch : findings.records) launches.push_back(launch.get());
  std::ranges::sort(launches, {}, &Launch::number);
  std::vector<ProfileRecord> records;
  records.reserve(launches.size());
  for (const Launch* launch : launches) records.push_back(launch->record);
  return records;
}

std::string devices_of(const Findings& findings) {
  return join({findings.devices.begin(), findings.devices.end()}, ", ");
}

/// Puts the device above a table, and below it whatever its rows leave out.
std::string with_notes(const Findings& findings, const std::string& table) {
  std::string text;
  if (!findings.devices.empty()) text += "Device: " + printable(devices_of(findings)) + '\n';
  text += table.empty() ? "Nothing has been recorded.\n" : table;
  for (const auto& [reason, count] : findings.untimed_by_reason) {
    text += fmt::format("Times are unavailable for {}: {}.\n", launches(count), printable(reason));
  }
  if (findings.unfinished > 0) {
    text += fmt::format("Still running: {}.\n", launches(findings.unfinished));
  }
  return text;
}

}  // namespace

Profiler::Profiler(const ProfilerOptions& options)
    : enabled_(options.enabled), core_(std::make_unique<ProfilerCore>(options)) {}

Profiler::~Profiler() = default;

ProfilerCore& core_of(Profiler& profiler) noexcept { return *profiler.core_; }

Profiler::Span Profiler::begin(std::string_view name) {
  Span span;
  span.record_ = std::make_unique<ProfileRecord>(ProfileRecord{.name = std::string(name)});
  const std::uint64_t now = host_time_ns();
  span.record_->timestamps = Timestamps{now, now, now, now};
  return span;
}

void Profiler::end(ProfileRecord record) {
  record.timestamps->end_ns = host_time_ns();
  core_->add(std::move(record));
}

void Profiler::insert(std::string_view name, std::uint64_t duration_ns) {
  if (enabled()) core_->add({.name = std::string(name), .duration_ns = duration_ns});
}

void Profiler::insert(ProfileRecord record) {
  if (!enabled()) return;
  if (auto& times = record.timestamps) {
    times->end_ns = std::max(times->start_ns, times->end_ns);
    times = ClockOffset().to_host(*times);  // Fills in and orders the earlier two.
  }
  core_->add(std::move(record));
}

Result<void> Profiler::sync(std::chrono::milliseconds timeout) {
  return guarded([&] { return core_->sync(timeout); });
}

void Profiler::clear() { core_->clear(); }

std::optional<KernelStats> Profiler::query(std::string_view name) const {
  return core_->read([&](const Findings& findings) { return findings.statistics.query(name); });
}

std::vector<KernelStats> Profiler::statistics() const {
  return core_->read([](const Findings& findings) { return findings.statistics.ranked(); });
}

std::uint64_t Profiler::total_ns() const {
  return core_->read([](const Findings& findings) { return findings.statistics.total_ns(); });
}

std::string Profiler::device_name() const { return core_->read(devices_of); }

std::vector<ProfileRecord> Profiler::records() const { return core_->read(in_launch_order); }

std::uint64_t Profiler::dropped_records() const {
  return core_->read([](const Findings& findings) { return findings.dropped_records; });
}

std::string Profiler::count_table() const {
  return core_->read([](const Findings& findings) {
    return with_notes(findings, render_statistics(findings.statistics.ranked()));
  });
}

std::string Profiler::trace_table() const {
  return core_->read([](const Findings& findings) {
    std::string text = with_notes(findings, render_records(in_launch_order(findings)));
    if (findings.dropped_records > 0) {
      text += fmt::format("Dropped: the oldest {}.\n", launches(findings.dropped_records));
    }
    return text;
  });
}

}  // namespace oclze
