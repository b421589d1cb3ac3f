#include "recipe/in_parallel.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace oclze {

void in_parallel(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) job(index);
  };
  const std::size_t wanted =
      std::min<std::size_t>(count, threads != 0 ? threads : std::thread::hardware_concurrency());
  std::vector<std::thread> others;
  try {
    while (others.size() + 1 < wanted) others.emplace_back(work);
  } catch (const std::exception&) {
    // The threads that did start do the work of those that could not.
  }
  work();
  for (std::thread& other : others) other.join();
}

}  // namespace oclze
