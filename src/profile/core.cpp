#include "profile/core.hpp"

#include <algorithm>
#include <iterator>

#include "base/error.hpp"
#include "profile/polling.hpp"

namespace oclze {
namespace {

constexpr std::size_t fewest_launches_between_sweeps = 64;

}  // namespace

void ProfilerCore::add(ProfileRecord record, std::unique_ptr<PendingWork> work) {
  std::unique_lock lock(mutex_);
  const bool sweep_due = next_number_ >= next_sweep_;
  const bool full = findings_.unfinished >= options_.max_pending;
  if (work && (sweep_due || full)) {
    lock.unlock();
    // If another thread is sweeping, its sweep will do.
    std::unique_lock sweeping(sweep_mutex_, std::defer_lock);
    if (sweep_due && sweeping.try_lock()) sweep(0);
    if (full) collect_oldest();
    lock.lock();
  }

  const bool first_of_name = findings_.statistics.add_call(record.name);
  if (!record.device.empty()) findings_.devices.insert(record.device);
  Launch launch{next_number_++, first_of_name, std::move(record), std::move(work)};
  if (launch.work && findings_.unfinished < options_.max_pending) {
    pending_.push_back(std::move(launch));
    ++findings_.unfinished;
    return;
  }
  if (launch.work) launch.record.untimed_reason = "more than max_pending launches were unfinished";
  finish(launch);
  lock.unlock();  // Letting go of the work calls the driver.
}

void ProfilerCore::finish(Launch& launch) {
  ProfileRecord& record = launch.record;
  if (const auto& times = record.timestamps; times && !record.duration_ns) {
    record.duration_ns = times->end_ns - std::min(times->start_ns, times->end_ns);
  }
  if (record.duration_ns) {
    findings_.statistics.add_duration(record.name, *record.duration_ns, launch.first_of_name);
  } else {
    if (record.untimed_reason.empty()) record.untimed_reason = "no time was given";
    ++findings_.untimed_by_reason[record.untimed_reason];
  }

  findings_.records.emplace_back(launch.number, std::move(record));
  if (findings_.records.size() > options_.max_records) {
    findings_.records.pop_front();
    ++findings_.dropped_records;
  }
}

void ProfilerCore::collect_oldest() {
  const std::lock_guard sweeping(sweep_mutex_);
  std::unique_lock lock(mutex_);
  while (!pending_.empty()) {
    Launch oldest = std::move(pending_.front());
    pending_.pop_front();
    lock.unlock();
    if (oldest.work->collect(oldest.record)) oldest.work.reset();
    lock.lock();

    if (oldest.number < first_uncleared_) {
      lock.unlock();  // Letting go of the work calls the driver.
      return;
    }
    if (oldest.work) return pending_.push_front(std::move(oldest));
    --findings_.unfinished;
    finish(oldest);
  }
}

std::size_t ProfilerCore::sweep(std::uint64_t awaited) {
  const std::lock_guard sweeping(sweep_mutex_);
  std::deque<Launch> batch;
  {
    const std::lock_guard lock(mutex_);
    batch.swap(pending_);
  }

  std::size_t still_awaited = 0;
  for (Launch& launch : batch) {
    if (launch.work->collect(launch.record)) {
      launch.work.reset();
    } else if (launch.number < awaited) {
      launch.work->flush();
      ++still_awaited;
    }
  }

  std::deque<Launch> running;
  const std::lock_guard lock(mutex_);
  for (Launch& launch : batch) {
    if (launch.number < first_uncleared_) continue;
    if (launch.work) {
      running.push_back(std::move(launch));
    } else {
      --findings_.unfinished;
      finish(launch);
    }
  }
  // Waiting for as many new launches as are left keeps the cost of a launch constant.
  const std::size_t fewest = std::min(fewest_launches_between_sweeps, options_.max_pending);
  next_sweep_ = next_number_ + std::max(fewest, running.size());
  std::ranges::move(pending_, std::back_inserter(running));
  pending_.swap(running);
  return still_awaited;
}

Result<void> ProfilerCore::sync(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  const std::uint64_t awaited = next_number_;
  lock.unlock();

  std::size_t left = 0;
  if (poll_until(timeout, [&] { return (left = sweep(awaited)) == 0; })) return {};
  return make_error(ErrorKind::timeout, "{} of the profiled launches did not finish in {} ms", left,
                    timeout.count());
}

void ProfilerCore::clear() {
  std::deque<Launch> abandoned;  // Released after the lock, as that calls the driver.
  const std::lock_guard lock(mutex_);
  abandoned.swap(pending_);
  findings_ = {};
  first_uncleared_ = next_sweep_ = next_number_;
}

}  // namespace oclze
