#pragma once

#include <string_view>

#include "layers/ocl/functions.hpp"

namespace oclze::ocl_layer {

/// The inner end of the chain for functions that are looked up by name. Each platform has its own
/// address for such a function, so a slot finds the platform from the call's arguments.
const Extensions& drivers_extensions();

/// Gives the address in the slot of this name, or null if there is no such slot.
void* find_slot(const Extensions& extensions, std::string_view name);

/// Gives the function of this name on the queue's platform, or null if it has none.
void* platforms_function(cl_command_queue queue, const char* name);

}  // namespace oclze::ocl_layer
