#pragma once

#include "device/selection.hpp"

namespace oclze {

inline constexpr const char* simulated_reason = "the GPU is simulated, so nothing executes";

/// Whether the environment tells Intel's GPU driver to run without hardware. The driver offers no
/// query for this, and the times that it then reports look real.
bool intel_gpu_is_simulated();

inline bool is_simulated(const DeviceIdentity& device) {
  return device.intel_gpu() && intel_gpu_is_simulated();
}

}  // namespace oclze
