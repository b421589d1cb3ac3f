#pragma once

#include <atomic>
#include <mutex>

#include "base/fork_safe_mutex.hpp"
#include "layers/common/fifo.hpp"
#include "layers/common/recorder.hpp"

namespace oclze::recorder {

/// A queue's launches that sampling passed over. They have no event, so they count as in flight
/// until something later shows that they are over, and a crash can still name them. Thread-safe.
class UnwatchedLaunches {
 public:
  void add(trace::Slot slot);

  /// Counts all launches that were ever added.
  std::uint64_t count() const { return added_.load(std::memory_order_relaxed); }
  /// Marks the first `count` launches as finished.
  void end_first(std::uint64_t count) {
    if (count > ended_.load(std::memory_order_relaxed)) end_up_to(count);
  }
  bool all_ended() const { return ended_.load(std::memory_order_relaxed) == count(); }
  void end_all() { end_first(count()); }

 private:
  void end_up_to(std::uint64_t count);

  ForkSafeMutex mutex_;
  /// Each slot is paired with the fork generation that wrote it.
  Fifo<std::pair<trace::Slot, std::uint64_t>> slots_;
  std::atomic<std::uint64_t> added_ = 0;
  std::atomic<std::uint64_t> ended_ = 0;
};

}  // namespace oclze::recorder
