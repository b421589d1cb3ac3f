#include "profile/core.hpp"

#include "base/error.hpp"
#include "profile/clock.hpp"
#include "profile/polling.hpp"

namespace oclze {
namespace {

constinit std::atomic<std::uint64_t> profilers_made = 0;

void discard(const Generation& generation) {
  for (const auto& backlog : generation.backlogs->all()) backlog->discard();
  generation.findings->drop_records();
}

}  // namespace

ProfilerCore::ProfilerCore(const ProfilerOptions& options)
    : options_(options),
      id_(++profilers_made),
      generation_{std::make_shared<Findings>(options.max_records)} {}

ProfilerCore::~ProfilerCore() {
  // A thread that asks aside may keep a backlog alive.
  static_cast<void>(
      guarded([&]() -> Result<void> { return discard(generation_), Result<void>(); }));
  for (auto& [thread, seat] : seats_) {
    // In a forked child, a seat that is still taken may be in the middle of a change.
    if (seat && seat->is_taken)
      static_cast<void>(seat.release());  // NOLINT(bugprone-unused-return-value)
  }
}

ProfilerCore::Seat& ProfilerCore::prepare_seat(Recent& recent) {
  if (recent.profiler != id_) recent = {id_, &find_seat()};
  Seat* seat = recent.seat;
  for (; seat->is_taken.load(std::memory_order_acquire); seat = seat->next.get()) {
    if (!seat->next) seat->next = std::make_unique<Seat>(options_, sole_launcher_);
  }
  seat->is_taken.store(true, std::memory_order_relaxed);
  if (seat->generation != generation_number_.load(std::memory_order_relaxed)) renew(*seat);
  return *seat;
}

ProfilerCore::Seat& ProfilerCore::find_seat() {
  const std::lock_guard lock(mutex_);
  auto& seat = seats_[std::this_thread::get_id()];
  if (!seat) seat = std::make_unique<Seat>(options_, sole_launcher_);
  return *seat;
}

void ProfilerCore::renew(Seat& seat) {
  std::unique_lock lock(mutex_);
  seat.generation = generation_number_;
  Generation generation = generation_;
  lock.unlock();
  seat.shard.begin(std::move(generation));
}

Generation ProfilerCore::current() {
  const std::lock_guard lock(mutex_);
  return generation_;
}

void ProfilerCore::insert(ProfileRecord record) {
  const Lease shard(*this);
  const auto subject = std::make_shared<const Subject>(
      Subject{std::move(record.name), std::move(record.device), record.resources});
  CountedSite& site = shard->site(subject, record.shape ? &*record.shape : nullptr,
                                  record.resources.local_bytes, record.bytes);
  Outcome outcome{record.timestamps};
  if (!record.timestamps && !record.duration_ns && record.untimed_reason.empty())
    record.untimed_reason = "no time was given";
  outcome.add_details() = std::move(record);
  shard->finish(shard->count(site, {}, host_tick_ns()), std::move(outcome));
}

Result<void> ProfilerCore::sync(std::chrono::milliseconds timeout) {
  std::vector<std::pair<std::shared_ptr<Backlog>, std::uint64_t>> awaited;
  const auto backlogs = current().backlogs;
  // Threads that sync at once each read what they can, before one waits for another's reading.
  backlogs->poll();
  for (auto& backlog : backlogs->all()) {
    const std::uint64_t end = backlog->end();
    if (backlog->unread() > 0) awaited.emplace_back(std::move(backlog), end);
  }
  const auto all_are_read = [&] {
    std::erase_if(awaited, [](const auto& each) {
      each.first->sweep({patience_for_an_answer, true});
      return each.first->has_read_before(each.second);
    });
    return awaited.empty();
  };
  if (poll_until(timeout, all_are_read)) return {};
  std::uint64_t left = 0;
  for (const auto& [backlog, end] : awaited) left += backlog->unread();
  return make_error(ErrorKind::timeout, "{} of the profiled launches did not finish in {} ms", left,
                    timeout.count());
}

void ProfilerCore::clear() {
  Generation generation{std::make_shared<Findings>(options_.max_records)};
  std::unique_lock lock(mutex_);
  std::swap(generation, generation_);
  ++generation_number_;
  lock.unlock();
  discard(generation);
}

std::shared_ptr<Findings> ProfilerCore::read() {
  const Generation generation = current();
  generation.backlogs->sweep({patience_for_an_answer});
  return generation.findings;
}

}  // namespace oclze
