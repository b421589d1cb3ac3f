#include <algorithm>

#include <oclze/profiler.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "profile/clock.hpp"
#include "profile/core.hpp"
#include "profile/tables.hpp"

namespace oclze {
namespace {

std::string devices_of(const Findings::Notes& notes) {
  return join({notes.devices.begin(), notes.devices.end()}, ", ");
}

/// Puts the device above a table, and below it whatever its rows leave out.
std::string with_notes(const Findings::Notes& notes, const std::string& table) {
  std::string text;
  if (!notes.devices.empty()) text += "Device: " + printable(devices_of(notes)) + '\n';
  text += table.empty() ? "Nothing has been recorded.\n" : table;
  for (const auto& [reason, count] : notes.untimed_by_reason) {
    text += fmt::format("Times are unavailable for {}: {}.\n", launches(count), printable(reason));
  }
  if (notes.unfinished > 0) {
    text += fmt::format("Still running: {}.\n", launches(notes.unfinished));
  }
  return text;
}

}  // namespace

Profiler::Profiler(const ProfilerOptions& options)
    : enabled_(options.enabled), core_(std::make_unique<ProfilerCore>(options)) {}

Profiler::~Profiler() = default;

Profiler::Span Profiler::begin(std::string_view name) {
  Span span;
  span.record_ = std::make_unique<ProfileRecord>(ProfileRecord{.name = std::string(name)});
  const std::uint64_t now = host_time_ns();
  span.record_->timestamps = Timestamps{now, now, now, now};
  return span;
}

void Profiler::end(ProfileRecord record) {
  record.timestamps->end_ns = host_time_ns();
  core_->insert(std::move(record));
}

void Profiler::insert(std::string_view name, std::uint64_t duration_ns) {
  if (enabled()) core_->insert({.name = std::string(name), .duration_ns = duration_ns});
}

void Profiler::insert(ProfileRecord record) {
  if (!enabled()) return;
  if (auto& times = record.timestamps) {
    times->end_ns = std::max(times->start_ns, times->end_ns);
    times = ClockOffset().to_host(*times);  // Fills in and orders the earlier two.
  }
  core_->insert(std::move(record));
}

Result<void> Profiler::sync(std::chrono::milliseconds timeout) {
  return guarded([&] { return core_->sync(timeout); });
}

void Profiler::clear() { core_->clear(); }

std::optional<KernelStats> Profiler::query(std::string_view name) const {
  return core_->read()->query(name);
}

std::vector<KernelStats> Profiler::statistics() const { return core_->read()->ranked(); }

std::uint64_t Profiler::total_ns() const { return core_->read()->total_ns(); }

std::string Profiler::device_name() const { return devices_of(core_->read()->notes()); }

std::vector<ProfileRecord> Profiler::records() const { return core_->read()->records(); }

std::uint64_t Profiler::dropped_records() const { return core_->read()->notes().dropped_records; }

std::string Profiler::count_table() const {
  const auto findings = core_->read();
  const std::string table = render_statistics(findings->ranked());
  return with_notes(findings->notes(), table);
}

std::string Profiler::trace_table() const {
  const auto findings = core_->read();
  const std::string table = render_records(findings->records());
  const Findings::Notes notes = findings->notes();
  std::string text = with_notes(notes, table);
  if (notes.dropped_records > 0)
    text += fmt::format("Dropped: the oldest {}.\n", launches(notes.dropped_records));
  return text;
}

}  // namespace oclze
