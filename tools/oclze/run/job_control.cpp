#include "run/job_control.hpp"
#include <fcntl.h>

#include <csignal>

namespace oclze::run {

JobControl::JobControl(pid_t program)
    : program_(program),
      terminal_(getpgrp() == getpid() ? open_file("/dev/tty", O_RDONLY | O_NONBLOCK)
                                      : Descriptor(-1)) {}

bool JobControl::has_own_group() const {
  return terminal_ && getpgid(program_) == program_ && getsid(program_) == getsid(0);
}

void JobControl::give_terminal(pid_t group) const {
  // Setting the terminal's group from the background would stop this process.
  const auto action = std::signal(SIGTTOU, SIG_IGN);
  tcsetpgrp(terminal_.get(), group);
  std::signal(SIGTTOU, action);
}

void JobControl::take_terminal_back() const {
  if (terminal_ && tcgetpgrp(terminal_.get()) == program_) give_terminal(getpgrp());
}

void JobControl::follow() const {
  if (!has_own_group() || tcgetpgrp(terminal_.get()) != getpgrp()) return;
  give_terminal(program_);
  // A member of the group that has already tried the terminal was stopped for it.
  kill(-program_, SIGCONT);
}

void JobControl::program_stopped(int signal) const {
  // SIGSTOP comes from a user or a debugger, who will continue the program alone.
  if (!has_own_group() || signal == SIGSTOP) return;
  const bool only_lacked_terminal = signal != SIGTSTP && tcgetpgrp(terminal_.get()) == getpgrp();
  if (!only_lacked_terminal) {
    take_terminal_back();
    kill(0, signal);
  }
  if (tcgetpgrp(terminal_.get()) == getpgrp()) give_terminal(program_);
  kill(-program_, SIGCONT);
}

}  // namespace oclze::run
