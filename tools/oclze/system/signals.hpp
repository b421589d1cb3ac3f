#pragma once

#include <csignal>
#include <initializer_list>

namespace oclze::system {

/// Gives the signals that can be caught and would end a process, except those that its faults
/// raise.
inline sigset_t ending_signals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int harmless : {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH})
    sigdelset(&signals, harmless);
  for (const int fault : {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP})
    sigdelset(&signals, fault);
  return signals;
}

}  // namespace oclze::system
