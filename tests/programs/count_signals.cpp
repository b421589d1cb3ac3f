// Prints "ready", and then how many times its signal came within half a second of the first.

#include <csignal>
#include <cstdio>

int main() {
  // A real-time signal is queued, so two of them never merge into one.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGRTMIN);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  std::puts("ready");
  std::fflush(stdout);
  int count = 0;
  for (timespec patience{10, 0}; sigtimedwait(&signals, nullptr, &patience) > 0; ++count)
    patience = {0, 500'000'000};
  std::printf("got %d\n", count);
}
