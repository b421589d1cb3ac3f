#pragma once

#include <atomic>
#include <chrono>

namespace oclze {

/// A mutex for locks that a launch takes, and that are seldom contended. It needs one atomic
/// operation, where std::mutex needs two and two calls. Nobody wakes a waiter, so that polls.
class BriefMutex {
 public:
  bool try_lock() { return !is_locked_.exchange(true, std::memory_order_acquire); }
  bool try_lock_for(std::chrono::nanoseconds patience);
  void lock() {
    if (!try_lock()) [[unlikely]]
      try_lock_for(std::chrono::nanoseconds::max());
  }
  void unlock() { is_locked_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> is_locked_ = false;
};

}  // namespace oclze
