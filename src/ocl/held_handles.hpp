#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "base/key.hpp"

/// The kernels that the library made, and that a Handle still holds. Such a handle cannot come to
/// stand for another kernel, so what is known about it need not be checked. Thread-safe.
///
/// Handles that share a place displace each other, and the displaced one counts as the caller's
/// own.
namespace oclze::ocl::held_handles {

struct Place {
  std::atomic<const void*> handle;
  std::atomic<std::uint64_t> serial;
};

inline constinit std::array<Place, 4096> places{};

inline Place& place_of(const void* handle) {
  return places[Key().add_address(handle).value() % places.size()];
}

inline void add(const void* handle) {
  Place& place = place_of(handle);
  ++place.serial;
  place.handle.store(handle, std::memory_order_release);
}

inline void remove(const void* handle) {
  place_of(handle).handle.compare_exchange_strong(handle, nullptr);
}

/// Gives a number that changes when the handle is reused, or 0 if the handle is not held.
inline std::uint64_t serial_of(const void* handle) {
  const Place& place = place_of(handle);
  const bool is_held = place.handle.load(std::memory_order_acquire) == handle && handle != nullptr;
  return is_held ? place.serial.load(std::memory_order_relaxed) : 0;
}

}  // namespace oclze::ocl::held_handles
