#pragma once

#include "layers/ocl/capture/objects.hpp"

namespace oclze::ocl_layer::capturing {

/// The program's event for a captured launch is a gate, which opens once the outputs are stored.
/// This has that event give the launch's queue, command type and times. It gives a new reference.
cl_event posing_as(cl_event gate, cl_event launch) noexcept;

void hook_events(Table& table);

}  // namespace oclze::ocl_layer::capturing
