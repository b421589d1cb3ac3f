#include "profile/aside.hpp"
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <memory>
#include <mutex>

#include "base/background_thread.hpp"
#include "base/error.hpp"
#include "profile/polling.hpp"

namespace oclze {
namespace {

constinit std::atomic<int> threads_aside{0};

/// A thread must have left the driver before that is torn down, unless it is stuck there.
void await_threads_at_exit() {
  poll_until(std::chrono::seconds(1), [] { return threads_aside == 0; });
}

}  // namespace

struct Aside::Job {
  std::function<bool()> step;
  std::atomic<bool> is_running = false;
  std::atomic<std::size_t> steps_done = 0;
  /// The count of steps at which a caller last ran out of patience.
  std::atomic<std::size_t> stuck_at = SIZE_MAX;
};

Aside::Aside() : job_(std::make_shared<Job>()) {}

void Aside::work_on(Job& job) {
  try {
    while (job.step()) ++job.steps_done;
  } catch (const std::exception&) {
    // The questions that are left are asked next time.
  }
  job.step = nullptr;
  ++job.steps_done;
  job.is_running = false;
  --threads_aside;
}

bool Aside::start_thread() const {
  ++threads_aside;
  const auto start = [&]() -> Result<bool> {
    return start_background_thread([job = job_] { work_on(*job); });
  };
  if (guarded(start).value_or(false)) return true;
  --threads_aside;
  return false;
}

/// Gives true once no thread is running.
bool Aside::wait(std::chrono::milliseconds patience) const {
  for (;;) {
    const std::size_t seen = job_->steps_done;
    // A question that has tried one caller's patience does not hold up the next.
    const auto allowed = seen == job_->stuck_at ? patience / 40 : patience;
    if (poll_until(allowed, [&] { return !job_->is_running; })) return true;
    if (patience.count() == 0) return false;
    if (job_->steps_done == seen) return job_->stuck_at = seen, false;
  }
}

void Aside::run(std::function<bool()> step, std::chrono::milliseconds patience) const noexcept {
  // The handler is registered this late so that it runs before the drivers' own handlers.
  static constinit std::once_flag registered;
  std::call_once(registered, [] {
    pthread_atfork(nullptr, nullptr, [] { threads_aside = 0; });
    static_cast<void>(std::atexit(await_threads_at_exit));
  });
  if (!wait(patience)) return;
  if (!job_->is_running.exchange(true)) {
    job_->step = std::move(step);
    if (!start_thread()) {
      job_->step = nullptr;
      job_->is_running = false;
    }
  }
  wait(patience);
}

}  // namespace oclze
