#pragma once

#include <chrono>
#include <functional>

namespace oclze {

/// How long a caller that wants answers waits for the next one.
inline constexpr std::chrono::milliseconds patience_for_an_answer{200};

/// Calls `step` on a thread of its own until that gives false. This is for questions to a driver
/// that may block until the host program does something. The caller waits only for as long as each
/// step takes less than `patience`, so `step` must own all that it uses. Without a thread, nothing
/// runs.
void run_aside(std::function<bool()> step, std::chrono::milliseconds patience) noexcept;

}  // namespace oclze
