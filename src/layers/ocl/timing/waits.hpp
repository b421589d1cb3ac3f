#pragma once

#include <span>

#include "layers/ocl/timing/hooks.hpp"

namespace oclze::ocl_layer::timing {

/// Reads what is over, now that the program has seen these events complete.
void after_completion(std::span<const cl_event> events) noexcept;

/// Reads what may have been waited for through commands that the layer does not see.
void after_any_wait();

/// Reads what is over, after a wait of which it is not known what it covered.
void after_unknown_wait() noexcept;

}  // namespace oclze::ocl_layer::timing
