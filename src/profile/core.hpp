#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <thread>

#include <oclze/profiler.hpp>

#include "profile/shard.hpp"

namespace oclze {

/// The state behind a Profiler, for any API. Thread-safe.
class ProfilerCore {
  /// A shard's place in the profiler. A later thread that gets the same id takes it over.
  struct Seat {
    Seat(const ProfilerOptions& options, std::atomic<const Shard*>& sole_launcher)
        : shard(options, sole_launcher) {}

    std::atomic<bool> is_taken = false;
    std::uint64_t generation = 0;
    Shard shard;
    /// Serves calls that the driver's callbacks make while this seat is taken.
    std::unique_ptr<Seat> next;
  };

 public:
  /// Lends the calling thread its shard.
  class Lease {
   public:
    explicit Lease(ProfilerCore& core) : seat_(core.take_seat()) {}
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { seat_.is_taken.store(false, std::memory_order_release); }

    Shard& operator*() const { return seat_.shard; }
    Shard* operator->() const { return &seat_.shard; }

   private:
    Seat& seat_;
  };

  explicit ProfilerCore(const ProfilerOptions& options);
  ProfilerCore(const ProfilerCore&) = delete;
  ProfilerCore& operator=(const ProfilerCore&) = delete;
  ~ProfilerCore();

  /// Adds work that is over.
  void insert(ProfileRecord record);
  Result<void> sync(std::chrono::milliseconds timeout);
  void clear();
  /// Collects what has finished, and gives the findings.
  std::shared_ptr<Findings> read();

 private:
  /// A thread's seat in a profiler that it has used lately.
  struct Recent {
    std::uint64_t profiler;
    Seat* seat;
  };

  Seat& take_seat() {
    static constinit thread_local std::array<Recent, 8> recents{};
    Recent& recent = recents[id_ % recents.size()];
    if (recent.profiler != id_ || recent.seat->is_taken.load(std::memory_order_acquire) ||
        recent.seat->generation != generation_number_.load(std::memory_order_relaxed)) [[unlikely]]
      return prepare_seat(recent);
    recent.seat->is_taken.store(true, std::memory_order_relaxed);
    return *recent.seat;
  }
  Seat& prepare_seat(Recent& recent);
  Seat& find_seat();
  void renew(Seat& seat);
  Generation current();

  const ProfilerOptions options_;
  /// Tells this profiler from every other that the process has had.
  const std::uint64_t id_;
  std::atomic<std::uint64_t> generation_number_ = 1;
  std::atomic<const Shard*> sole_launcher_ = nullptr;

  Generation generation_;
  std::map<std::thread::id, std::unique_ptr<Seat>> seats_;
  /// Guards the two above. A forked child makes new backlogs, since a thread may have been in the
  /// middle of reading an old one.
  ForkSafeMutex mutex_{[this] { ++generation_number_; }};
};

inline ProfilerCore& core_of(Profiler& profiler) noexcept { return *profiler.core_; }

}  // namespace oclze
