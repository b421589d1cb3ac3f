#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "layers/common/key.hpp"
#include "layers/common/this_thread.hpp"

namespace oclze::recorder {

/// What each thread last found out about some handles, so that a launch need not ask again, nor
/// share a lock. `Facts` must need no destructor: exit handlers launch after those have run.
template <class Handle, class Facts>
class HandleCache {
 public:
  /// Must be called before any handle can come to stand for another object.
  static void forget_all() { epoch.fetch_add(1, std::memory_order_relaxed); }

  template <class LookUp>
  static Facts get(Handle handle, LookUp&& look_up) {
    Entry& entry = of_this_thread(entries)[Key().add_address(handle).value() % size];
    const std::uint64_t now = epoch.load(std::memory_order_relaxed);
    if (entry.handle != handle || entry.epoch != now) entry = {handle, now, look_up()};
    return entry.facts;
  }

 private:
  static constexpr std::size_t size = 64;

  struct Entry {
    Handle handle;
    std::uint64_t epoch;
    Facts facts;
  };

  alignas(64) static inline constinit std::atomic<std::uint64_t> epoch{1};
  static inline constinit thread_local std::array<Entry, size> entries{};
};

}  // namespace oclze::recorder
