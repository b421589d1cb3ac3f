#pragma once

#include <mutex>
#include <optional>

#include "base/fork_safe_mutex.hpp"

namespace oclze {

/// Settings that come from the environment on first use, unless a caller has set them. Thread-safe.
template <class Choices>
class Configured {
 public:
  /// `on_change` runs under the lock, so it sees changes in their order.
  explicit Configured(void (*on_change)(const Choices&) = nullptr) : on_change_(on_change) {}

  template <class FromEnvironment>
  Choices get(FromEnvironment from_environment) {
    std::unique_lock lock(mutex_);
    if (choices_) return *choices_;
    lock.unlock();  // Reading the environment may run the host's warning handler.
    Choices found = from_environment();
    lock.lock();
    return choices_ ? *choices_ : store(std::move(found));
  }

  void set(Choices choices) {
    const std::lock_guard lock(mutex_);
    store(std::move(choices));
  }

 private:
  const Choices& store(Choices choices) {
    if (on_change_ != nullptr) on_change_(choices);
    return choices_.emplace(std::move(choices));
  }

  void (*on_change_)(const Choices&);
  ForkSafeMutex mutex_;
  std::optional<Choices> choices_;
};

}  // namespace oclze
