#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace oclze {

/// Asks `done` at least once, and then ever less often. False if the time runs out.
///
/// Polling, because neither API's own wait can give up on all of its drivers.
template <class Done>
bool poll_until(std::chrono::milliseconds patience, Done&& done) {
  using namespace std::chrono;
  if (done()) return true;
  const auto started = steady_clock::now();
  for (nanoseconds waited{}; duration_cast<milliseconds>(waited) < patience;
       waited = steady_clock::now() - started) {
    std::this_thread::sleep_for(std::clamp<nanoseconds>(waited / 8, 20us, 10ms));
    if (done()) return true;
  }
  return false;
}

}  // namespace oclze
