#pragma once

#include <sys/wait.h>

#include <csignal>
#include <cstdint>

#include "trace/format.hpp"

namespace oclze::trace {

/// How a process ended, as far as its recording shows.
struct Ending {
  enum class Kind {
    /// Version 1 does not say, nor can a file system without locks.
    unknown,
    running,
    exited,
    /// A signal that asks a process to stop has ended it.
    stopped,
    crashed,
    /// The process never reached exit(), and no traced parent waited for it.
    vanished,
  };

  Kind kind = Kind::unknown;
  /// The exit code or the signal.
  int number = 0;

  bool by_signal() const { return kind == Kind::stopped || kind == Kind::crashed; }
  bool is_abrupt() const { return by_signal() || kind == Kind::vanished; }

  /// Decodes a header's word, which must not be 0.
  static Ending from(std::uint64_t word) {
    const int status = static_cast<std::uint16_t>(word);
    if (WIFEXITED(status)) return {Kind::exited, WEXITSTATUS(status)};
    const int signal = WTERMSIG(status);
    const bool asked =
        signal == SIGHUP || signal == SIGINT || signal == SIGTERM || signal == SIGPIPE;
    return {asked ? Kind::stopped : Kind::crashed, signal};
  }
};

}  // namespace oclze::trace
