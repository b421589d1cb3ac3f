#pragma once

#include <string_view>

#include "layers/common/recorder.hpp"

/// Times the program's calls and counts those that fail, for either API.
namespace oclze::recorder {

/// The Level Zero functions are numbered from here, and OpenCL's from 0.
inline constexpr std::size_t first_level_zero_function = 176;

/// Says whether to time a call. It is all that most calls pay.
[[gnu::always_inline]] inline bool wants_time(std::size_t function, trace::CallKind kind) {
  ThreadState* thread = thread_locals().state;
  return kind != trace::CallKind::frequent || thread == nullptr || thread->calls.is_due(function);
}

/// Starts the clock for a call that is wanted. Gives false, and does not, within another call or
/// during a pause.
bool begin_call(std::size_t function) noexcept;
void end_call(std::size_t function, const char* name, trace::CallKind kind) noexcept;

/// `kernel` is the name of the kernel that the call was about, and `log` the compiler's.
void add_failure(std::string_view call, std::string_view status, std::string_view kernel = {},
                 std::string_view log = {});

}  // namespace oclze::recorder
