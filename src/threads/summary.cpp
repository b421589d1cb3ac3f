#include <algorithm>
#include <numeric>

#include <oclze/thread_times.hpp>

#include "base/error.hpp"

namespace oclze {
namespace {

/// A thread's start (+1) or end (-1). At one time, ends sort first.
struct Change {
  std::uint64_t time;
  int step;
  std::uint32_t unit;
};

std::vector<Change> changes_of(const std::vector<HardwareThread>& threads) {
  std::vector<Change> changes;
  changes.reserve(2 * threads.size());
  for (const HardwareThread& thread : threads) {
    if (thread.end <= thread.start) continue;  // Shorter than a step of the clock.
    changes.push_back({thread.start, 1, thread.unit});
    changes.push_back({thread.end, -1, thread.unit});
  }
  std::sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) {
    return a.time != b.time ? a.time < b.time : a.step < b.step;
  });
  return changes;
}

/// The largest over the mean.
double imbalance_of(const std::vector<std::uint64_t>& amounts) {
  const double sum = std::accumulate(
      amounts.begin(), amounts.end(), 0.0,
      [](double total, std::uint64_t amount) { return total + static_cast<double>(amount); });
  if (sum == 0) return 1;
  return static_cast<double>(std::ranges::max(amounts)) * static_cast<double>(amounts.size()) / sum;
}

void add_durations(const std::vector<HardwareThread>& threads, ThreadSummary& summary) {
  std::vector<std::uint64_t> durations;
  durations.reserve(threads.size());
  for (const HardwareThread& thread : threads) {
    durations.push_back(thread.end - thread.start);
    summary.span = std::max(summary.span, thread.end);
  }
  std::sort(durations.begin(), durations.end());
  summary.min_duration = durations.front();
  summary.median_duration = durations[(durations.size() - 1) / 2];
  summary.max_duration = durations.back();
  summary.thread_imbalance = imbalance_of(durations);
}

/// Calls `visit(from, to, resident)` for each stretch between two changes.
template <class Visit>
void for_each_stretch(const std::vector<Change>& changes, Visit visit) {
  std::int64_t resident = 0;
  for (std::size_t i = 0; i + 1 < changes.size(); ++i) {
    resident += changes[i].step;
    if (changes[i].time < changes[i + 1].time)
      visit(changes[i].time, changes[i + 1].time, static_cast<std::size_t>(resident));
  }
}

void add_residency(const std::vector<Change>& changes, std::uint64_t last_start,
                   ThreadSummary& summary) {
  const auto span = static_cast<double>(summary.span);
  const auto parts = static_cast<double>(summary.resident.size());
  for_each_stretch(changes, [&](std::uint64_t from, std::uint64_t to, std::size_t resident) {
    summary.peak_resident = std::max(summary.peak_resident, resident);
    summary.mean_resident += static_cast<double>(resident) * static_cast<double>(to - from) / span;
    const double left = static_cast<double>(from) * parts / span;
    const double right = std::min(static_cast<double>(to) * parts / span, parts);
    for (auto part = static_cast<std::size_t>(left); static_cast<double>(part) < right; ++part) {
      const auto edge = static_cast<double>(part);
      summary.resident[part] +=
          static_cast<double>(resident) * (std::min(right, edge + 1) - std::max(left, edge));
    }
  });
  if (summary.peak_resident == 0) return;
  summary.waves = static_cast<double>(summary.threads - summary.too_short) /
                  static_cast<double>(summary.peak_resident);
  std::uint64_t tail_start = last_start;
  for_each_stretch(changes, [&](std::uint64_t /*from*/, std::uint64_t to, std::size_t resident) {
    if (2 * resident > summary.peak_resident) tail_start = std::max(tail_start, to);
  });
  summary.tail = summary.span - tail_start;
}

std::vector<std::uint64_t> busy_times(const std::vector<Change>& changes, std::size_t units) {
  std::vector<std::uint64_t> busy(units);
  std::vector<std::int64_t> resident(units);
  for (const Change& change : changes) {
    const bool was_idle = resident.at(change.unit) == 0;
    resident[change.unit] += change.step;
    if (was_idle) busy[change.unit] -= change.time;
    if (resident[change.unit] == 0) busy[change.unit] += change.time;
  }
  return busy;
}

}  // namespace

Result<ThreadSummary> summarize_threads(const ThreadTimes& times, std::size_t parts) {
  return guarded([&]() -> Result<ThreadSummary> {
    ThreadSummary summary{.threads = times.threads.size(),
                          .units = times.units.size(),
                          .overflow = times.overflow,
                          .unfinished = times.unfinished,
                          .resident = std::vector<double>(parts)};
    if (times.threads.empty()) return summary;
    add_durations(times.threads, summary);
    const auto changes = changes_of(times.threads);
    summary.too_short = summary.threads - changes.size() / 2;
    add_residency(changes, std::ranges::max(times.threads, {}, &HardwareThread::start).start,
                  summary);
    summary.unit_imbalance = imbalance_of(busy_times(changes, times.units.size()));
    return summary;
  });
}

}  // namespace oclze
