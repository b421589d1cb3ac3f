#pragma once

// What the feature follows of the program's objects: the memory and the samplers that a
// kernel's arguments may name.

#include "layers/common/capture/draft.hpp"
#include "layers/ocl/kernel_states.hpp"

namespace oclze::ocl_layer::capturing {

namespace captures = recorder::captures;

/// The table below this feature.
inline Table next;

enum class ObjectKind { none, memory, sampler };

/// Says what a word is a live handle of.
ObjectKind kind_of_object(const void* handle);

void hook_objects(Table& table);

}  // namespace oclze::ocl_layer::capturing
