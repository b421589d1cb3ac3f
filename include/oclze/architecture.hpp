#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <oclze/export.hpp>

namespace oclze {

/// Generations of Intel GPUs. Later releases may add values.
enum class Architecture {
  gen8,
  gen9,
  gen11,
  xe_lp,
  xe_hp,
  xe_hpg,
  xe_hpc,
  xe_lpg,
  xe2_hpg,
  xe2_lpg,
  xe3_lpg,
  xe3p_lpg,
  xe3p_xpc,
};

/// An Intel GPU's IP version, as its driver numbers it. Drivers disagree (DG2 is 12.7 on old ones
/// and 12.55 on new ones), so compare `Architecture` instead.
struct IpVersion {
  std::uint32_t major = 0;
  std::uint32_t minor = 0;
  std::uint32_t revision = 0;
};

/// Intel's name for it, such as "Xe-HPG".
OCLZE_API std::string_view to_string(Architecture architecture) noexcept;
OCLZE_API std::string to_string(const IpVersion& version);

}  // namespace oclze
