#include "run/program.hpp"
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "profile/polling.hpp"
#include "run/children.hpp"
#include "run/job_control.hpp"
#include "run/signal_witness.hpp"
#include "system/signals.hpp"

namespace oclze::run {
namespace {

/// Passes a signal on, unless the program has got it already.
void relay(const siginfo_t& signal, pid_t program, SignalWitness& witness) {
  const bool was_for_all = witness.also_got(signal);
  if (!was_for_all) {
    if (signal.si_code == SI_KERNEL || signal.si_pid != program) kill(program, signal.si_signo);
    return;
  }
  if (signal.si_signo < SIGRTMIN) {
    // `timeout` signals its child and then its group. The two merge, as they would in the program.
    sigset_t same;
    sigemptyset(&same);
    sigaddset(&same, signal.si_signo);
    const timespec no_wait{};
    sigtimedwait(&same, nullptr, &no_wait);
  }
  // A program that has made a group of its own missed what was sent to ours.
  const pid_t group = getpgid(program);
  if (group != getpgrp() && signal.si_pid != program)
    kill(group == program ? -program : program, signal.si_signo);
}

/// Waits for the orphans that have ended. `own` are the children that are not the program's.
void reap_orphans(const std::map<pid_t, Child>& own, const Observer& observer) {
  for (const auto& [id, child] : list_children()) {
    int status = 0;
    if (child.has_ended && !own.contains(id) && waitpid(id, &status, WNOHANG) == id)
      observer.ended(id, status);
  }
}

int wait_for(pid_t program, const sigset_t& signals, SignalWitness& witness,
             const std::map<pid_t, Child>& own, const Observer& observer) {
  const JobControl job(program);
  constexpr long longest_pause_ns = 250'000'000;
  for (timespec pause{.tv_nsec = 1'000'000};;
       pause.tv_nsec = std::min(2 * pause.tv_nsec, longest_pause_ns)) {
    siginfo_t signal{};
    const int number = sigtimedwait(&signals, &signal, job.needs_polling() ? &pause : nullptr);
    if (int status = 0; number == SIGCHLD) {
      if (waitpid(program, &status, WNOHANG | WUNTRACED) != program) {
        reap_orphans(own, observer);
      } else if (WIFSTOPPED(status)) {
        job.program_stopped(WSTOPSIG(status));
      } else {
        return status;
      }
    } else if (number > 0) {
      relay(signal, program, witness);
    }
    job.follow();
  }
}

/// Names the program's descendants that have outlived it. Those that were just ending get a moment.
std::vector<std::string> survivors(const std::map<pid_t, Child>& own) {
  std::vector<std::string> names;
  poll_until(std::chrono::milliseconds(100), [&] {
    names.clear();
    for (const auto& [id, child] : list_children()) {
      if (!child.has_ended && !own.contains(id))
        names.push_back(fmt::format("{} ({})", child.name, id));
    }
    return names.empty();
  });
  return names;
}

}  // namespace

Result<Ending> run_program(char* const* arguments, const Observer& observer) {
  sigset_t signals = system::ending_signals();
  sigaddset(&signals, SIGCHLD);
  sigset_t inherited_mask;
  sigprocmask(SIG_BLOCK, &signals, &inherited_mask);
  const auto inherited_action = std::signal(SIGCHLD, SIG_DFL);
  std::fflush(nullptr);
  auto own_children = list_children();
  auto witness = std::make_unique<SignalWitness>(system::ending_signals(), arguments);
  own_children[witness->process()] = {};
  // The program's orphans become our children, so that we can tell whether any is left.
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  // The pipe is made after the witness, which would otherwise keep it open.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return system_error("cannot create a pipe", errno);
  const Descriptor failure_reader(ends[0]);
  Descriptor failure_writer(ends[1]);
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
  own_children[child] = {};
  if (started) observer.started(child);
  const int status = wait_for(child, signals, *witness, own_children, observer);
  witness.reset();
  observer.ended(child, status);
  sigprocmask(SIG_SETMASK, &inherited_mask, nullptr);
  if (!started) return system_error(fmt::format("cannot run {}", arguments[0]), cause);
  // A closed stderr must not replace the program's status with ours.
  std::signal(SIGPIPE, SIG_IGN);
  Ending ending{status, survivors(own_children)};
  reap_orphans(own_children, observer);
  return ending;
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
