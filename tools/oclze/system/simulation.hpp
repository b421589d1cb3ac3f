#pragma once

#include <string>
#include <string_view>

#include <oclze/result.hpp>

#include "system/simulated_gpus.hpp"

namespace oclze::system {

/// Lists the GPUs that can be simulated, as "skl, tgllp, ...".
std::string simulated_gpu_names();

/// Takes a name in any case. The error lists the known ones.
Result<SimulatedGpu> find_simulated_gpu(std::string_view name);

/// Sets this process's environment so that it sees Intel's GPU driver, posing as `gpu`, and no
/// other OpenCL driver. Fails if that driver cannot. Call it before any driver is loaded.
Result<void> simulate(const SimulatedGpu& gpu);

}  // namespace oclze::system
