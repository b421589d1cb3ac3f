#pragma once

#include <cstddef>
#include <functional>

namespace oclze {

/// Calls `job` with each index below `count`, on this thread and others, and waits for them all.
/// `threads` counts this one, and 0 means one for each CPU. The job must not throw.
void in_parallel(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job);

}  // namespace oclze
