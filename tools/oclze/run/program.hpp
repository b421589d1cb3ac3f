#pragma once

#include <oclze/result.hpp>

namespace oclze::run {

/// Runs a program with our own streams, passes on the signals that are sent to us, and gives its
/// wait status. `arguments` ends in a null pointer.
Result<int> run_program(char* const* arguments);

/// Gives the exit code that the program gave, or dies of the signal that it died of.
int end_like(int wait_status);

}  // namespace oclze::run
