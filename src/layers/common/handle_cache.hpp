#pragma once

#include <array>
#include <atomic>
#include <bit>

#include "layers/common/recorder.hpp"

/// What each thread last found out about the program's handles, so that a launch need not ask
/// again, nor share a lock.
namespace oclze::recorder {

/// Handles that share an epoch are forgotten together.
inline constinit std::array<std::atomic<std::uint64_t>, 4096> handle_epochs{};

inline std::atomic<std::uint64_t>& epoch_of(Key handle) {
  return handle_epochs[handle.value() % handle_epochs.size()];
}

/// Must be called before the handle is used for another object, or after its facts have changed.
inline void forget(const void* handle) { ++epoch_of(Key().add_address(handle)); }

enum class Fact : std::uint8_t { queue, list, kernel, inputs };

template <class LookUp>
[[gnu::noinline]] auto remember(std::uint64_t place, std::uint64_t epoch, LookUp look_up) {
  const auto found = look_up();
  try {
    if (ThreadState* thread = thread_locals().state)
      thread->facts.set(place, {epoch, std::bit_cast<std::uint64_t>(found)});
  } catch (const std::bad_alloc&) {
    // It is looked up again next time.
  }
  return found;
}

/// Gives what `look_up` gave when this thread last called it. That must be a pointer or a Key.
template <class LookUp>
[[gnu::always_inline]] inline auto remembered(Fact fact, const void* handle, LookUp look_up) {
  ThreadState* thread = thread_locals().state;
  const Key key = Key().add_address(handle);
  const std::uint64_t epoch = epoch_of(key).load(std::memory_order_acquire);
  const std::uint64_t place = key.value() + static_cast<std::uint64_t>(fact);
  const auto* known = thread != nullptr ? thread->facts.find(place) : nullptr;
  if (known != nullptr && known->epoch == epoch) [[likely]]
    return std::bit_cast<decltype(look_up())>(known->value);
  return remember(place, epoch, look_up);
}

}  // namespace oclze::recorder
