#include "run/program.hpp"
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "system/signals.hpp"

namespace oclze::run {
namespace {

bool has_reached_program(const siginfo_t& signal, pid_t child) {
  if (signal.si_code != SI_KERNEL) return signal.si_pid == child;
  // The terminal signals the whole group, except that it tells only a session's leader of a
  // hang-up. A program such as `timeout` leaves the group.
  const int number = signal.si_signo;
  const bool for_group =
      number == SIGINT || number == SIGQUIT || (number == SIGHUP && getsid(0) != getpid());
  return for_group && getpgid(child) == getpgrp();
}

int wait_for(pid_t child, const sigset_t& signals) {
  for (int status = 0;;) {
    siginfo_t signal{};
    if (sigwaitinfo(&signals, &signal) < 0) continue;
    if (signal.si_signo == SIGCHLD) {
      if (waitpid(child, &status, WNOHANG) == child) return status;
    } else if (!has_reached_program(signal, child)) {
      kill(child, signal.si_signo);
    }
  }
}

}  // namespace

Result<int> run_program(char* const* arguments) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return system_error("cannot create a pipe", errno);
  const Descriptor failure_reader(ends[0]);
  Descriptor failure_writer(ends[1]);

  sigset_t signals = system::ending_signals();
  sigaddset(&signals, SIGCHLD);
  sigset_t inherited_mask;
  sigprocmask(SIG_BLOCK, &signals, &inherited_mask);
  const auto inherited_action = std::signal(SIGCHLD, SIG_DFL);
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) return system_error("cannot start a process", errno);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // We cannot catch a SIGKILL to pass it on.
    std::signal(SIGCHLD, inherited_action);
    sigprocmask(SIG_SETMASK, &inherited_mask, nullptr);
    execvp(arguments[0], arguments);
    const int cause = errno;
    failure_writer.write_all({&cause, sizeof cause});
    _exit(EXIT_FAILURE);
  }
  failure_writer.close();

  int cause = 0;
  const bool started = TEMP_FAILURE_RETRY(read(failure_reader.get(), &cause, sizeof cause)) == 0;
  const int status = wait_for(child, signals);
  sigprocmask(SIG_SETMASK, &inherited_mask, nullptr);
  if (!started) return system_error(fmt::format("cannot run {}", arguments[0]), cause);
  // A closed stderr must not replace the program's status with ours.
  std::signal(SIGPIPE, SIG_IGN);
  return status;
}

int end_like(int wait_status) {
  if (WIFEXITED(wait_status)) return WEXITSTATUS(wait_status);
  const int number = WTERMSIG(wait_status);
  prctl(PR_SET_DUMPABLE, 0);  // Our core would overwrite the program's.
  std::fflush(nullptr);
  std::signal(number, SIG_DFL);
  std::raise(number);
  return 128 + number;
}

}  // namespace oclze::run
