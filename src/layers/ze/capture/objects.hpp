#pragma once

// What the feature follows of the program's objects: the memory, the images and the samplers
// that a kernel's arguments may name.

#include "layers/common/capture/draft.hpp"
#include "layers/ze/kernel_states.hpp"

namespace oclze::ze_tracer::capturing {

namespace captures = recorder::captures;

/// At most one of the two is set.
struct LiveObject {
  std::optional<ze_image_desc_t> image;
  std::optional<capture::Sampler> sampler;
};

LiveObject object_at(const void* handle);

void hook_objects(Chain& chain);

}  // namespace oclze::ze_tracer::capturing
