#include "profile/core.hpp"

#include <algorithm>
#include <iterator>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "profile/polling.hpp"

namespace oclze {
namespace {

void ask_aside(const Launches& launches, std::chrono::milliseconds patience) {
  std::deque<std::shared_ptr<RiskyQuestion>> questions;
  for (const auto& launch : launches) {
    if (auto question = launch->work->question()) questions.push_back(std::move(question));
  }
  if (questions.empty()) return;
  const auto ask_next = [left = std::move(questions)]() mutable {
    left.front()->ask();
    left.pop_front();
    return !left.empty();
  };
  run_aside(ask_next, patience);
}

}  // namespace

void ProfilerCore::add(ProfileRecord&& record, std::unique_ptr<PendingWork> work, Draw draw) {
  auto launch = slab_.make(std::move(record), nullptr, draw);
  std::unique_lock lock(mutex_);
  // Waiting for as many new launches as the last sweep left keeps the cost of a launch constant.
  const std::size_t batch = work ? std::min(work->batch(), options_.max_pending) : 0;
  const bool sweep_due = next_number_ - swept_at_ >= std::max(batch, left_by_sweep_);
  const bool full = findings_.unfinished >= options_.max_pending;
  const bool is_crowded = findings_.unfinished >= options_.max_pending / 2;
  if (work && (sweep_due || full)) {
    lock.unlock();
    // If another thread is sweeping, its sweep will do.
    std::unique_lock sweeping(sweep_mutex_, std::defer_lock);
    // Answers that come late are used by the next sweep, unless there is no room to wait for that.
    const auto patience = is_crowded ? patience_for_an_answer : std::chrono::milliseconds();
    if (sweep_due && sweeping.try_lock()) sweep(0, patience);
    if (full) collect_oldest();
    lock.lock();
  }

  launch->number = next_number_++;
  launch->likeness = findings_.statistics.add_call(launch->record, draw);
  if (!launch->record.device.empty()) findings_.devices.insert(launch->record.device);
  if (work && findings_.unfinished < options_.max_pending) {
    launch->work = std::move(work);
    pending_.push_back(std::move(launch));
    ++findings_.unfinished;
    return;
  }
  if (work) launch->record.untimed_reason = "more than max_pending launches were unfinished";
  finish(std::move(launch));
  lock.unlock();  // Letting go of the work calls the driver.
}

Draw ProfilerCore::draw(std::string_view name, const LaunchShape& shape) {
  if (options_.sample <= 1) return {};
  const std::uint64_t kernel = Hasher().add(name).value();
  const std::lock_guard lock(mutex_);
  return sampler_.draw(kernel, size_class_of(shape));
}

bool ProfilerCore::is_new_to(std::string_view name, const void* program) {
  constexpr std::size_t most_remembered = 1 << 15;
  constexpr std::uint8_t first_launches = 128;
  const std::uint64_t key =
      Hasher().add(name).add({static_cast<const void*>(&program), sizeof program}).value();
  const std::lock_guard lock(mutex_);
  if (launches_by_program_.size() >= most_remembered) launches_by_program_.clear();
  std::uint8_t& launches = launches_by_program_[key];
  return launches < first_launches && ++launches > 0;
}

void ProfilerCore::pass_over(std::string_view name, Draw draw) noexcept try {
  const std::lock_guard lock(mutex_);
  findings_.statistics.pass_over(name, draw);
} catch (const std::bad_alloc&) {
  // There is no memory to even count it.
}

void ProfilerCore::finish(Slab<Launch>::Pointer launch) {
  ProfileRecord& record = launch->record;
  if (const auto& times = record.timestamps; times && !record.duration_ns) {
    record.duration_ns = times->end_ns - std::min(times->start_ns, times->end_ns);
  }
  if (record.duration_ns) {
    findings_.statistics.add_duration(record.name, *record.duration_ns, launch->likeness,
                                      launch->draw);
  } else {
    if (record.untimed_reason.empty()) record.untimed_reason = "no time was given";
    ++findings_.untimed_by_reason[record.untimed_reason];
  }

  findings_.records.push_back(std::move(launch));
  if (findings_.records.size() > options_.max_records) {
    findings_.records.pop_front();
    ++findings_.dropped_records;
  }
}

void ProfilerCore::collect_oldest() {
  const std::lock_guard sweeping(sweep_mutex_);
  std::unique_lock lock(mutex_);
  while (!pending_.empty()) {
    auto oldest = std::move(pending_.front());
    pending_.pop_front();
    lock.unlock();
    if (oldest->work->collect(oldest->record)) oldest->work.reset();
    lock.lock();

    if (oldest->number < first_uncleared_) {
      lock.unlock();  // Letting go of the work calls the driver.
      return;
    }
    if (oldest->work) return pending_.push_front(std::move(oldest));
    --findings_.unfinished;
    finish(std::move(oldest));
  }
}

std::size_t ProfilerCore::sweep(std::uint64_t awaited, std::chrono::milliseconds patience) {
  const std::lock_guard sweeping(sweep_mutex_);
  Launches batch;
  {
    const std::lock_guard lock(mutex_);
    batch.swap(pending_);
  }

  ask_aside(batch, patience);
  std::size_t still_awaited = 0;
  for (auto& launch : batch) {
    if (launch->work->collect(launch->record)) {
      launch->work.reset();
    } else if (launch->number < awaited) {
      launch->work->flush();
      ++still_awaited;
    }
  }

  Launches running;
  const std::lock_guard lock(mutex_);
  for (auto& launch : batch) {
    if (launch->number < first_uncleared_) continue;
    if (launch->work) {
      running.push_back(std::move(launch));
    } else {
      --findings_.unfinished;
      finish(std::move(launch));
    }
  }
  swept_at_ = next_number_;
  left_by_sweep_ = running.size();
  std::ranges::move(pending_, std::back_inserter(running));
  pending_.swap(running);
  return still_awaited;
}

Result<void> ProfilerCore::sync(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  const std::uint64_t awaited = next_number_;
  lock.unlock();

  std::size_t left = 0;
  if (poll_until(timeout, [&] { return (left = sweep(awaited, patience_for_an_answer)) == 0; }))
    return {};
  return make_error(ErrorKind::timeout, "{} of the profiled launches did not finish in {} ms", left,
                    timeout.count());
}

void ProfilerCore::begin_anew_in_child() {
  // A thread of the parent may have been sweeping.
  std::construct_at(&sweep_mutex_);
  if (findings_.unfinished == 0) return;
  inherited_.push_back(new Launches(std::exchange(pending_, {})));
  findings_.untimed_by_reason["it was unfinished when this process was forked"] +=
      std::exchange(findings_.unfinished, 0);
  left_by_sweep_ = 0;
}

void ProfilerCore::clear() {
  Launches abandoned;  // Released after the lock, as that calls the driver.
  const std::lock_guard lock(mutex_);
  abandoned.swap(pending_);
  findings_ = {};
  sampler_.forget();
  launches_by_program_.clear();
  first_uncleared_ = swept_at_ = next_number_;
  left_by_sweep_ = 0;
}

}  // namespace oclze
