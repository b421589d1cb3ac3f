#pragma once

#include "layers/ze/functions.hpp"

/// Accounts for the time of every call, and counts those that fail. The chain calls these two
/// around all hooks: as a hook of its own, this would make most calls allocate.
namespace oclze::ze_tracer::calls {

void enter(std::size_t function) noexcept;
void leave(std::size_t function, void* parameters, ze_result_t status) noexcept;

}  // namespace oclze::ze_tracer::calls
