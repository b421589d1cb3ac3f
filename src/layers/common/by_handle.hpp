#pragma once

#include <array>
#include <map>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "base/fork_safe_mutex.hpp"
#include "layers/common/handle_cache.hpp"

namespace oclze::recorder {

/// What we know about the program's objects of one kind. Thread-safe. A change makes all threads
/// forget what they remembered about the handle.
template <class Handle, class Facts>
class ByHandle {
 public:
  /// Gives default facts for a handle that is not known.
  Facts get(Handle handle) {
    return read(handle, [](const Facts& facts) { return facts; });
  }

  /// Gives what `look` makes of the facts, which saves copying them.
  template <class Look>
  auto read(Handle handle, Look&& look) {
    auto& [mutex, facts] = stripe_of(handle);
    const std::lock_guard lock(mutex);
    const auto found = facts.find(handle);
    return found != facts.end() ? look(std::as_const(found->second)) : look(Facts());
  }

  /// Gives the old facts, to be destroyed outside the lock.
  Facts set(Handle handle, Facts facts) {
    change(handle, [&](Facts& known) { std::swap(known, facts); });
    return facts;
  }

  template <class Change>
  void change(Handle handle, Change&& how) {
    auto& [mutex, facts] = stripe_of(handle);
    const std::lock_guard lock(mutex);
    forget(handle);
    how(facts[handle]);
  }

  Facts take(Handle handle) {
    auto& [mutex, facts] = stripe_of(handle);
    const std::lock_guard lock(mutex);
    forget(handle);
    auto entry = facts.extract(handle);
    return entry ? std::move(entry.mapped()) : Facts();
  }

  std::map<Handle, Facts> all() {
    std::map<Handle, Facts> copy;
    for (auto& [mutex, facts] : stripes_) {
      const std::lock_guard lock(mutex);
      copy.insert(facts.begin(), facts.end());
    }
    return copy;
  }

 private:
  /// Threads that use different objects seldom meet at a lock.
  struct alignas(64) Stripe {
    ForkSafeMutex mutex;
    std::unordered_map<Handle, Facts> facts;
  };

  Stripe& stripe_of(Handle handle) {
    return stripes_[Key().add_address(handle).value() % stripes_.size()];
  }

  std::array<Stripe, 16> stripes_;
};

}  // namespace oclze::recorder
