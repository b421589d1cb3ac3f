#pragma once

#include <chrono>
#include <memory>

#include "base/descriptor.hpp"
#include "base/files.hpp"

namespace oclze::cache {

/// Says "I am compiling this" to other threads and processes. It only saves work: entries are sound
/// without it.
///
/// A holder that finishes removes the file, and one that dies leaves it. So a waiter knows whether
/// to take over, or whether it and all the others can go on at once.
class Lock {
 public:
  /// Waits for any holder. Null if the caller is to go on without the lock: the holder finished, is
  /// stopped or outlasted `patience`, or the file system has no locks.
  static Result<std::unique_ptr<Lock>> take(const fs::path& path,
                                            std::chrono::milliseconds patience);

  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();

 private:
  explicit Lock(const fs::path& path);

  bool wait(std::chrono::milliseconds patience) const;
  bool is_in_place() const;

  fs::path path_;
  Descriptor file_;
  bool held_ = false;
};

}  // namespace oclze::cache
