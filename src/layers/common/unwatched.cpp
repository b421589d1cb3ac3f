#include "layers/common/unwatched.hpp"

namespace oclze::recorder {

void UnwatchedLaunches::add(trace::Slot slot) {
  constexpr std::uint64_t most_kept = 4096;
  std::unique_lock lock(mutex_);
  slots_.push_back({std::move(slot), generation()});
  const std::uint64_t added = count() + 1;
  added_.store(added, std::memory_order_relaxed);
  lock.unlock();
  if (added > most_kept) end_first(added - most_kept);
}

void UnwatchedLaunches::end_up_to(std::uint64_t count) {
  const std::lock_guard lock(mutex_);
  std::uint64_t ended = ended_.load(std::memory_order_relaxed);
  for (; ended < count; ++ended) {
    const auto [slot, its_generation] = slots_.pop_front();
    if (its_generation == generation()) slot.set_state(trace::State::untimed);
  }
  ended_.store(ended, std::memory_order_relaxed);
}

}  // namespace oclze::recorder
