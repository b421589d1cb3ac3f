#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <unordered_map>
#include <vector>

#include <oclze/profiler.hpp>

#include "base/fork_safe_mutex.hpp"
#include "profile/aggregator.hpp"
#include "profile/aside.hpp"
#include "profile/pending_work.hpp"
#include "profile/slab.hpp"

namespace oclze {

/// A record is large, so it stays in one place from its launch until it is dropped.
struct Launch {
  ProfileRecord record;
  /// Null once the record is final.
  std::unique_ptr<PendingWork> work;
  Draw draw;
  std::uint64_t number = 0;
  Likeness likeness;
};

using Launches = std::deque<Slab<Launch>::Pointer>;

/// What a profiler has gathered since it was last cleared.
struct Findings {
  Aggregator statistics;
  /// In the order they were collected.
  Launches records;
  std::uint64_t dropped_records = 0;
  std::uint64_t unfinished = 0;
  std::map<std::string, std::uint64_t> untimed_by_reason;
  std::set<std::string> devices;
};

/// Follows work from launch to finish, for any API. Thread-safe.
class ProfilerCore {
 public:
  explicit ProfilerCore(const ProfilerOptions& options)
      : options_(options), sampler_(options.sample) {}

  /// Counts a launch. `work` completes the record later; without it, the record is final.
  void add(ProfileRecord&& record, std::unique_ptr<PendingWork> work = nullptr, Draw draw = {});

  /// Decides whether to time a launch. If not, call `pass_over` once the driver has accepted it.
  Draw draw(std::string_view name, const LaunchShape& shape);
  void pass_over(std::string_view name, Draw draw) noexcept;

  /// Says whether this is among the first launches of a name from a program's handle. Only for
  /// those is it worth finding out what the handle stands for.
  bool is_new_to(std::string_view name, const void* program);

  Result<void> sync(std::chrono::milliseconds timeout);
  void clear();

  /// Collects what has finished, then calls `reader` with the findings.
  template <class Reader>
  auto read(Reader&& reader) {
    sweep(0, patience_for_an_answer);
    const std::lock_guard lock(mutex_);
    return reader(std::as_const(findings_));
  }

 private:
  /// Collects finished work. Flushes and counts what is left with a number below `awaited`.
  /// `patience` is for questions that may block.
  std::size_t sweep(std::uint64_t awaited, std::chrono::milliseconds patience);
  /// Collects from the oldest end, up to the first launch that is still running.
  void collect_oldest();
  /// Requires `mutex_`.
  void finish(Slab<Launch>::Pointer launch);
  void begin_anew_in_child();

  const ProfilerOptions options_;
  Slab<Launch> slab_;

  /// Held while asking the driver about work. Recursive, and apart from `mutex_`, because a driver
  /// may run the host's event callbacks from within such a query, and those may use the profiler.
  std::recursive_mutex sweep_mutex_;

  Findings findings_;
  Sampler sampler_;
  std::unordered_map<std::uint64_t, std::uint8_t> launches_by_program_;
  Launches pending_;
  std::uint64_t next_number_ = 0;
  std::uint64_t first_uncleared_ = 0;
  std::uint64_t swept_at_ = 0;
  std::size_t left_by_sweep_ = 0;
  /// Holds what was pending in the parent of a fork. Releasing it would call a driver whose threads
  /// did not survive the fork, so it is never destroyed.
  std::vector<Launches*> inherited_;

  /// Guards everything from `findings_` on. It comes last, so that a fork sees only a whole core.
  ForkSafeMutex mutex_{[this] { begin_anew_in_child(); }};
};

ProfilerCore& core_of(Profiler& profiler) noexcept;

}  // namespace oclze
