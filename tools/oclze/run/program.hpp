#pragma once

#include <string>
#include <vector>

#include <oclze/result.hpp>

namespace oclze::run {

struct Ending {
  int wait_status = 0;
  /// Names each process that the program started and left behind.
  std::vector<std::string> still_running;
};

/// Runs a program with our own streams, and passes on the signals that are sent to us alone.
/// `arguments` is the end of our own argv.
Result<Ending> run_program(char* const* arguments);

/// Gives the exit code that the program gave, or dies of the signal that it died of.
int end_like(int wait_status);

}  // namespace oclze::run
