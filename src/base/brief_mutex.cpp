#include "base/brief_mutex.hpp"

#include <algorithm>
#include <thread>

namespace oclze {

[[gnu::noinline]] bool BriefMutex::try_lock_for(std::chrono::nanoseconds patience) {
  using namespace std::chrono;
  const auto started = steady_clock::now();
  while (is_locked_.load(std::memory_order_relaxed) || !try_lock()) {
    const nanoseconds waited = steady_clock::now() - started;
    if (waited >= patience) return false;
    // Sleeping lets a holder run that has lost its core, whatever its priority.
    if (waited > 300us) {
      std::this_thread::sleep_for(std::min<nanoseconds>(waited / 8, 1ms));
    } else if (waited > 2us) {
      std::this_thread::yield();
    }
  }
  return true;
}

}  // namespace oclze
