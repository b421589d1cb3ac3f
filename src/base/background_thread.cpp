#include "base/background_thread.hpp"
#include <pthread.h>

#include <csignal>
#include <thread>

namespace oclze {

bool start_background_thread(std::function<void()> work) noexcept {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool started = true;
  try {
    // The lambda's type keeps the thread's template instances out of a host's exports.
    std::thread([run = std::move(work)] { run(); }).detach();
  } catch (const std::exception&) {
    started = false;
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return started;
}

}  // namespace oclze
