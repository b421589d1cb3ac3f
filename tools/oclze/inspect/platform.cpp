#include "inspect/platform.hpp"

#include "base/text.hpp"

namespace oclze::inspect {
namespace {

using enum Architecture;

constexpr Platform all[] = {
    {"tgllp", xe_lp, "12p1", 512},      {"dg2", xe_hpg, "12p71", 1024},
    {"pvc", xe_hpc, "12p72", 1024, 64}, {"bmg", xe2_hpg, "2", 1024, 64},
    {"ptl", xe3_lpg, "3", 1024, 64},    {"skl", gen9, "9", 256},
    {"mtl", xe_lpg, "12p71", 1024},     {"lnl", xe2_lpg, "2", 1024, 64},
    {"icllp", gen11, "11", 256},        {"bdw", gen8, "8", 256},
    {"xe_hp_sdv", xe_hp, "12p5"},       {"cri", xe3p_xpc, "3pxpc", 0, 64},
};

struct Numbers {
  std::uint32_t first;
  std::uint32_t last;
  Architecture architecture;
};

constexpr Numbers products[] = {
    {16, 17, gen8},       {18, 23, gen9},        {25, 28, gen11},       {29, 33, xe_lp},
    {1210, 1210, xe_lp},  {1250, 1250, xe_hp},   {1270, 1270, xe_hpg},  {1271, 1271, xe_hpc},
    {1272, 1273, xe_lpg}, {1274, 1274, xe2_hpg}, {1275, 1275, xe2_lpg}, {1300, 1300, xe3_lpg},
};

constexpr Numbers cores[] = {
    {11, 11, gen8},         {12, 12, gen9},          {15, 16, gen11},
    {17, 18, xe_lp},        {0xC05, 0xC05, xe_hp},   {0xC07, 0xC07, xe_hpg},
    {0xC08, 0xC08, xe_hpc}, {0xC09, 0xC09, xe2_hpg}, {0x1E00, 0x1E00, xe3_lpg},
};

const Platform* find(std::span<const Numbers> table, std::uint32_t number) {
  for (const auto& [first, last, architecture] : table) {
    if (number >= first && number <= last) return platform_of(architecture);
  }
  return nullptr;
}

}  // namespace

std::span<const Platform> platforms() { return all; }

const Platform* platform_of(std::optional<Architecture> architecture) {
  for (const Platform& platform : all) {
    if (platform.architecture == architecture) return &platform;
  }
  return nullptr;
}

const Platform* platform_named(std::string_view name) {
  const std::string wanted = to_lower(name);
  for (const Platform& platform : all) {
    if (wanted == platform.name || wanted == to_lower(to_string(platform.architecture)))
      return &platform;
  }
  return nullptr;
}

const Platform* platform_of_product(std::uint32_t product_family) {
  return find(products, product_family);
}

const Platform* platform_of_core(std::uint32_t core_family) { return find(cores, core_family); }

}  // namespace oclze::inspect
