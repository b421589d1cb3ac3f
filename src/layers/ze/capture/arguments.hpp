#pragma once

#include <map>

#include "layers/ze/capture/objects.hpp"

namespace oclze::ze_tracer::capturing {

/// Maps a position in a draft's memory to the image that is there.
using Images = std::map<std::size_t, ze_image_handle_t>;

/// Adds the kernel's arguments to the draft, and gives the images among them.
Result<Images> add_arguments(ze_context_handle_t context, ze_kernel_handle_t kernel,
                             const KernelState& state, captures::Draft& draft);

/// Notes the arguments of a call that passes them with the launch, and without their sizes. Those
/// come from the kernel's SPIR-V, so the arguments of any other kernel stay unknown.
void set_all_arguments(const std::string& name, void* const* values, KernelState& state);

}  // namespace oclze::ze_tracer::capturing
