#pragma once

#include <optional>

#include "ocl/loader.hpp"

namespace oclze::ocl_layer {

using FindDumpId = std::optional<std::uint64_t> (*)(cl_kernel kernel, cl_device_id device);

/// Gives the id, in the recording's dump, of the code that a kernel runs on a device. It finds none
/// unless a feature that dumps has replaced it while the chain was built.
inline constinit FindDumpId find_dump_id = [](cl_kernel, cl_device_id) {
  return std::optional<std::uint64_t>();
};

}  // namespace oclze::ocl_layer
