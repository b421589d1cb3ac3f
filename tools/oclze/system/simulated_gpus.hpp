#pragma once

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include <oclze/architecture.hpp>

namespace oclze::system {

/// A GPU that Intel's driver can pretend to have.
struct SimulatedGpu {
  const char* name;
  /// The topology is written as slices x subslices x EUs.
  const char* topology;
  Architecture architecture;
};

inline constexpr std::array<SimulatedGpu, 8> simulated_gpus{{
    {"skl", "1x3x8", Architecture::gen9},
    {"tgllp", "1x6x16", Architecture::xe_lp},
    {"dg2", "8x4x16", Architecture::xe_hpg},
    {"pvc", "4x16x8", Architecture::xe_hpc},
    {"mtl", "2x4x16", Architecture::xe_lpg},
    {"bmg", "5x4x8", Architecture::xe2_hpg},
    {"lnl", "2x4x8", Architecture::xe2_lpg},
    {"ptl", "2x6x8", Architecture::xe3_lpg},
}};

/// The driver's debug keys for running as this GPU. Each is needed by driver 22.43 or by 26.27, or
/// it crashes, hangs or fills the working folder with capture files.
inline std::vector<std::pair<const char*, const char*>> simulation_keys(const SimulatedGpu& gpu) {
  return {
      {"NEOReadDebugKeys", "1"},
      {"SetCommandStreamReceiver", "1"},  // No other value: some connect to a TCP port.
      {"ProductFamilyOverride", gpu.name},
      {"HardwareInfoOverride", gpu.topology},
      {"AUBDumpCaptureFileName", "/dev/null"},
      {"UseAubStream", "0"},
      {"UseExternalAllocatorForSshAndDsh", "0"},
      {"EnableTimestampWaitForQueues", "0"},
      {"EnableTimestampWaitForEvents", "0"},
      {"NEO_CACHE_PERSISTENT", "0"},
  };
}

}  // namespace oclze::system
