#include "profile/aside.hpp"
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <mutex>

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

void* Aside::work_on(void* owner) {
  const std::shared_ptr<Job> job =
      *std::unique_ptr<std::shared_ptr<Job>>(static_cast<std::shared_ptr<Job>*>(owner));
  try {
    while (job->step()) ++job->steps_done;
  } catch (const std::exception&) {
    // The questions that are left are asked next time.
  }
  job->step = nullptr;
  ++job->steps_done;
  job->is_running = false;
  --threads_aside;
  return nullptr;
}

/// The thread blocks every signal, since those are meant for the program's own threads.
bool Aside::start_thread() const {
  auto* owner = new (std::nothrow) std::shared_ptr<Job>(job_);
  if (owner == nullptr) return false;
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  ++threads_aside;
  pthread_t thread{};
  const bool started = pthread_create(&thread, nullptr, work_on, owner) == 0;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (started) return pthread_detach(thread), true;
  --threads_aside;
  delete owner;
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
