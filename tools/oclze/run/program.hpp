#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include <oclze/result.hpp>

namespace oclze::run {

struct Ending {
  int wait_status = 0;
  /// Names each process that the program started and left behind.
  std::vector<std::string> still_running;
};

struct Observer {
  /// This is called once the program runs, with the ending signals blocked.
  std::function<void(pid_t program)> started;
  /// This is called for the program, and for each of its orphans.
  std::function<void(pid_t child, int wait_status)> ended;
};

/// Runs a program with our own streams, and passes on the signals that are sent to us alone.
/// `arguments` is the end of our own argv.
Result<Ending> run_program(char* const* arguments, const Observer& observer);

/// Gives the exit code that the program gave, or dies of the signal that it died of.
int end_like(int wait_status);

}  // namespace oclze::run
