#include "device/architecture.hpp"

#include <span>

#include <fmt/core.h>

namespace oclze {
namespace {

struct Family {
  std::uint32_t major;
  std::uint32_t first_minor;
  std::uint32_t last_minor;
  Architecture architecture;
};

constexpr Family old_families[] = {
    {8, 0, 0, Architecture::gen8},    {9, 0, 0, Architecture::gen9},
    {11, 0, 0, Architecture::gen11},  {12, 0, 0, Architecture::xe_lp},
    {12, 5, 5, Architecture::xe_hp},  {12, 7, 7, Architecture::xe_hpg},
    {12, 8, 8, Architecture::xe_hpc},
};

constexpr Family new_families[] = {
    {8, 0, 0, Architecture::gen8},        {9, 0, 9, Architecture::gen9},
    {11, 0, 9, Architecture::gen11},      {12, 0, 10, Architecture::xe_lp},
    {12, 50, 50, Architecture::xe_hp},    {12, 55, 57, Architecture::xe_hpg},
    {12, 60, 61, Architecture::xe_hpc},   {12, 70, 74, Architecture::xe_lpg},
    {20, 1, 2, Architecture::xe2_hpg},    {20, 4, 4, Architecture::xe2_lpg},
    {30, 0, 5, Architecture::xe3_lpg},    {35, 10, 10, Architecture::xe3p_lpg},
    {35, 11, 11, Architecture::xe3p_xpc},
};

/// Old drivers put the major number at bit 16, and new ones at bit 22.
bool is_old_encoding(std::uint32_t encoded) { return encoded >> 22 == 0; }

}  // namespace

IpVersion decode_ip_version(std::uint32_t encoded) {
  if (is_old_encoding(encoded)) return {encoded >> 16, (encoded >> 8) & 0xFF, encoded & 0xFF};
  return {encoded >> 22, (encoded >> 14) & 0xFF, encoded & 0x3F};
}

std::optional<Architecture> architecture_of(std::uint32_t encoded_ip_version) {
  using Families = std::span<const Family>;
  const IpVersion version = decode_ip_version(encoded_ip_version);
  const auto families =
      is_old_encoding(encoded_ip_version) ? Families(old_families) : Families(new_families);
  for (const Family& family : families) {
    if (version.major == family.major && version.minor >= family.first_minor &&
        version.minor <= family.last_minor) {
      return family.architecture;
    }
  }
  return std::nullopt;
}

std::string_view to_string(Architecture architecture) noexcept {
  switch (architecture) {
    case Architecture::gen8: return "Gen8";
    case Architecture::gen9: return "Gen9";
    case Architecture::gen11: return "Gen11";
    case Architecture::xe_lp: return "Xe-LP";
    case Architecture::xe_hp: return "Xe-HP";
    case Architecture::xe_hpg: return "Xe-HPG";
    case Architecture::xe_hpc: return "Xe-HPC";
    case Architecture::xe_lpg: return "Xe-LPG";
    case Architecture::xe2_hpg: return "Xe2-HPG";
    case Architecture::xe2_lpg: return "Xe2-LPG";
    case Architecture::xe3_lpg: return "Xe3-LPG";
    case Architecture::xe3p_lpg: return "Xe3p-LPG";
    case Architecture::xe3p_xpc: return "Xe3p-XPC";
  }
  return "unknown";
}

std::string to_string(const IpVersion& version) {
  return fmt::format("{}.{}.{}", version.major, version.minor, version.revision);
}

}  // namespace oclze
