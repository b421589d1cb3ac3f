#include "system/progress.hpp"
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include "recipe/in_parallel.hpp"

namespace oclze::system {

void work_through(std::size_t count, std::string_view verb, std::string_view things,
                  const std::function<void(std::size_t)>& job) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  // A compiler can take gigabytes, and a shared machine can have hundreds of cores.
  const unsigned threads = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  const bool is_terminal = isatty(STDERR_FILENO) != 0;
  std::mutex mutex;
  std::size_t done = 0;
  bool has_shown = false;
  std::exception_ptr first_thrown;
  auto next_showing = Clock::now() + 2s;
  in_parallel(count, threads, [&](std::size_t index) {
    std::exception_ptr thrown;
    try {
      job(index);
    } catch (...) {
      thrown = std::current_exception();
    }
    const std::scoped_lock lock(mutex);
    if (thrown) first_thrown = thrown;
    ++done;
    if (Clock::now() < next_showing || done == count) return;
    next_showing = Clock::now() + (is_terminal ? 200ms : 10s);
    has_shown = true;
    const auto line = fmt::format("oclze: {} {} of {} {}{}", verb, done, count, things,
                                  is_terminal ? '\r' : '\n');
    std::fputs(line.c_str(), stderr);
  });
  if (has_shown && is_terminal) std::fputs("\033[K", stderr);
  if (first_thrown) std::rethrow_exception(first_thrown);
}

}  // namespace oclze::system
