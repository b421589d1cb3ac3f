#pragma once

#include <atomic>
#include <memory>

namespace oclze {

/// The process's one T, made on first use and never destroyed: a host's exit handlers and detached
/// threads may call the library after its static destructors would have run.
///
/// Threads that race each make a T, and all but one discard theirs. A guarded static would make
/// them wait instead, and a child that is forked in that time would wait for ever.
template <class T, class... Args>
T& immortal(const Args&... args) {
  static constinit std::atomic<T*> instance{nullptr};
  T* existing = instance.load(std::memory_order_acquire);
  if (existing != nullptr) [[likely]]
    return *existing;
  auto made = std::make_unique<T>(args...);
  return instance.compare_exchange_strong(existing, made.get()) ? *made.release() : *existing;
}

}  // namespace oclze
