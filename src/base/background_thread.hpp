#pragma once

#include <functional>

namespace oclze {

/// Runs `work` on a new, detached thread. That thread blocks every signal, since those are meant
/// for the program's own threads. Gives false if there is no thread to be had.
bool start_background_thread(std::function<void()> work) noexcept;

}  // namespace oclze
