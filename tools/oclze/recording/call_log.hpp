#pragma once

#include <functional>
#include <optional>

#include "recording/walk.hpp"

namespace oclze::recording {

struct LoggedCall {
  const trace::Process* process;
  std::uint32_t thread;
  /// Counts from the recording's start.
  std::uint64_t start_ns;
  /// The function's name and its arguments.
  std::string_view call;
  /// Both are empty for a call that has not returned.
  std::string_view result;
  std::optional<std::uint64_t> duration_ns;
};

/// Gives the logged calls of all threads in the order of their starts, and then the notes.
trace::Notes read_call_log(const trace::Recording& recording,
                           const std::function<void(const LoggedCall&)>& take);

}  // namespace oclze::recording
