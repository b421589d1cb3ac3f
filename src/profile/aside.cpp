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

struct Job {
  std::function<bool()> step;
  std::atomic<std::size_t> steps_done = 0;
  std::atomic<bool> is_over = false;
};

void* work_on(void* owner) {
  const std::shared_ptr<Job> job =
      *std::unique_ptr<std::shared_ptr<Job>>(static_cast<std::shared_ptr<Job>*>(owner));
  try {
    while (job->step()) ++job->steps_done;
  } catch (const std::exception&) {
    // The questions that are left are asked next time.
  }
  job->step = nullptr;
  job->is_over = true;
  --threads_aside;
  return nullptr;
}

/// The thread blocks every signal, since those are meant for the program's own threads.
bool start_thread(const std::shared_ptr<Job>& job) {
  auto owner = std::make_unique<std::shared_ptr<Job>>(job);
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  ++threads_aside;
  pthread_t thread{};
  const bool started = pthread_create(&thread, nullptr, work_on, owner.get()) == 0;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (!started) return --threads_aside, false;
  static_cast<void>(owner.release());  // NOLINT(bugprone-unused-return-value): the thread has it.
  pthread_detach(thread);
  return true;
}

}  // namespace

void run_aside(std::function<bool()> step, std::chrono::milliseconds patience) noexcept try {
  // The handler is registered this late so that it runs before the drivers' own handlers.
  static constinit std::once_flag registered;
  std::call_once(registered, [] {
    pthread_atfork(nullptr, nullptr, [] { threads_aside = 0; });
    static_cast<void>(std::atexit(await_threads_at_exit));
  });
  const auto job = std::make_shared<Job>();
  job->step = std::move(step);
  if (!start_thread(job)) return;
  for (std::size_t seen = 0; patience.count() > 0; seen = job->steps_done) {
    if (poll_until(patience, [&] { return job->is_over.load(); }) || job->steps_done == seen)
      return;
  }
} catch (const std::exception&) {
  // There is no memory to ask with.
}

}  // namespace oclze
