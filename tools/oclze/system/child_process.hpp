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

/// Hands a message to the parent, and says how long the child may take until its next one. The
/// message has no NUL.
using Send = std::function<void(const std::string& message, std::chrono::milliseconds patience)>;

/// Does the same for a job that sends messages as it goes. The parent has them even if the job then
/// crashes. If `receive` gives false, the child is ended, and that is no error.
Result<std::string> run_reporting(const std::function<Result<std::string>(const Send&)>& job,
                                  const std::function<bool(const std::string&)>& receive,
                                  std::chrono::milliseconds first_patience);

}  // namespace oclze::system
