#pragma once

#include <map>
#include <mutex>
#include <utility>

#include "base/fork_safe_mutex.hpp"

namespace oclze::recorder {

/// What we know about the program's objects of one kind. Thread-safe.
template <class Handle, class Facts>
class ByHandle {
 public:
  /// Gives default facts for a handle that is not known.
  Facts get(Handle handle) {
    const std::lock_guard lock(mutex_);
    const auto found = facts_.find(handle);
    return found != facts_.end() ? found->second : Facts();
  }

  /// Gives what `look` makes of the facts, which saves copying them.
  template <class Look>
  auto read(Handle handle, Look&& look) {
    const std::lock_guard lock(mutex_);
    const auto found = facts_.find(handle);
    return found != facts_.end() ? look(std::as_const(found->second)) : look(Facts());
  }

  /// Gives the old facts, to be destroyed outside the lock.
  Facts set(Handle handle, Facts facts) {
    const std::lock_guard lock(mutex_);
    return std::exchange(facts_[handle], std::move(facts));
  }

  template <class Change>
  void change(Handle handle, Change&& how) {
    const std::lock_guard lock(mutex_);
    how(facts_[handle]);
  }

  Facts take(Handle handle) {
    const std::lock_guard lock(mutex_);
    auto entry = facts_.extract(handle);
    return entry ? std::move(entry.mapped()) : Facts();
  }

  std::map<Handle, Facts> all() {
    const std::lock_guard lock(mutex_);
    return facts_;
  }

 private:
  ForkSafeMutex mutex_;
  std::map<Handle, Facts> facts_;
};

}  // namespace oclze::recorder
