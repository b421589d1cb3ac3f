#pragma once

#include <chrono>
#include <functional>
#include <string>

#include <oclze/result.hpp>

namespace oclze::system {

/// Runs `job` in a child process and returns what it returned, so that a driver that crashes or
/// hangs becomes an error. Call it before this process has loaded any driver.
Result<std::string> run_isolated(const std::function<Result<std::string>()>& job,
                                 std::chrono::milliseconds timeout = std::chrono::seconds(20));

}  // namespace oclze::system
