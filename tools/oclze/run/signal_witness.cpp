#include "run/signal_witness.hpp"
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>

namespace oclze::run {
namespace {

struct Report {
  int number;
  pid_t sender;
};

[[noreturn]] void report_signals(const sigset_t& signals, const Descriptor& pipe) {
  for (;;) {
    siginfo_t signal{};
    if (sigwaitinfo(&signals, &signal) < 0) continue;
    const Report report{signal.si_signo, signal.si_pid};
    if (!pipe.write_all({&report, sizeof report})) _exit(0);
  }
}

}  // namespace

SignalWitness::SignalWitness(const sigset_t& signals, char* const* arguments) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
  reports_ = Descriptor(ends[0]);
  const Descriptor writer(ends[1]);
  const pid_t parent = getpid();
  process_ = fork();
  if (process_ != 0) return;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  // A pattern such as pkill's must match the witness only if it matches the program.
  prctl(PR_SET_NAME, "signal-witness");
  std::fill(program_invocation_name, arguments[0], '\0');
  report_signals(signals, writer);
}

SignalWitness::~SignalWitness() {
  if (process_ <= 0) return;
  kill(process_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(process_, nullptr, 0));
}

bool SignalWitness::also_got(const siginfo_t& signal) {
  constexpr int patience_ms = 50;
  const std::pair wanted(signal.si_signo, signal.si_pid);
  pollfd ready{reports_.get(), POLLIN};
  while (!unclaimed_.contains(wanted)) {
    Report report{};
    if (TEMP_FAILURE_RETRY(poll(&ready, 1, patience_ms)) <= 0 ||
        read(reports_.get(), &report, sizeof report) != sizeof report) {
      return false;
    }
    unclaimed_.emplace(report.number, report.sender);
  }
  unclaimed_.erase(unclaimed_.find(wanted));
  return true;
}

}  // namespace oclze::run
