#pragma once

#include <functional>
#include <mutex>

#include "base/brief_mutex.hpp"

namespace oclze {

/// A mutex that a forked child never inherits in the middle of a change. A fork first takes every
/// one of them, and both processes then find them unlocked. Locking costs what a BriefMutex does.
class ForkSafeMutex {
 public:
  ForkSafeMutex() : ForkSafeMutex(nullptr) {}
  /// `in_child` runs in a forked child, before fork() returns there.
  explicit ForkSafeMutex(std::function<void()> in_child);
  ForkSafeMutex(const ForkSafeMutex&) = delete;
  ForkSafeMutex& operator=(const ForkSafeMutex&) = delete;
  ~ForkSafeMutex();

  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }

 private:
  void join_list();
  void leave_list();
  static void take_all();
  static void release_all();
  static void reset_all();

  BriefMutex mutex_;
  std::function<void()> in_child_;
  bool taken_for_fork_ = false;
  /// All of these mutexes form a list, in the order in which a fork takes them.
  ForkSafeMutex* previous_ = nullptr;
  ForkSafeMutex* next_ = nullptr;
};

}  // namespace oclze
