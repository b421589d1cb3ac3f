#pragma once

#include <optional>

#include "ocl/loader.hpp"

namespace oclze::ocl_layer {

/// Changes whenever a handle may have come to stand for other code.
std::uint64_t builds_so_far();

/// The id, in the recording's dump, of the code that this kernel runs on this device.
std::optional<std::uint64_t> dumped_build_of(cl_kernel kernel, cl_device_id device);

}  // namespace oclze::ocl_layer
