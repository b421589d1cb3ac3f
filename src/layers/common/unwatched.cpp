#include "recorder/unwatched.hpp"

namespace oclze::recorder {

void UnwatchedLaunches::add(trace::Slot slot) {
  constexpr std::uint64_t most_kept = 4096;
  std::unique_lock lock(mutex_);
  slots_.emplace_back(std::move(slot), generation());
  const std::uint64_t added = ++added_;
  lock.unlock();
  if (added > most_kept) end_first(added - most_kept);
}

void UnwatchedLaunches::end_up_to(std::uint64_t count) {
  const std::lock_guard lock(mutex_);
  for (; ended_ < count; ++ended_) {
    const auto& [slot, its_generation] = slots_.front();
    if (its_generation == generation()) slot.set_state(trace::State::untimed);
    slots_.pop_front();
  }
}

}  // namespace oclze::recorder
