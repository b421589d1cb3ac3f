#pragma once

#include <functional>
#include <string>
#include <vector>

namespace oclze::test {

struct Outcome {
  /// The exit code, or 128 plus the signal.
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a program, with no shell, and waits for it.
Outcome run(std::vector<std::string> command);

/// Runs a function in a child process, whose exit code is what it returns.
Outcome run_forked(const std::function<int()>& body);

/// Makes this process one that file permissions apply to.
void give_up_root();

}  // namespace oclze::test
