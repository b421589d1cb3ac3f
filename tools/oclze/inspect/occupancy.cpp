#include "inspect/occupancy.hpp"

#include <algorithm>
#include <bit>

#include "base/numbers.hpp"
#include "device/gemm_facts.hpp"
#include "inspect/targets.hpp"

namespace oclze::inspect {
namespace {

/// What an Xe-core or an SM has room for, given one kernel's needs.
struct Core {
  std::uint64_t threads;
  std::uint64_t threads_by_registers;
  std::uint64_t groups_by_local_memory;
  std::uint64_t groups;
  std::uint64_t largest_group;
};

constexpr std::uint64_t unlimited = UINT32_MAX;
constexpr std::uint64_t kib = 1024;

/// A group's local memory comes in powers of two, and from Xe-HPC on in a few sizes between.
std::uint64_t allocated_local_memory(const Platform& platform, std::uint64_t bytes) {
  const std::uint64_t least = platform.architecture == Architecture::gen8 ? 4 * kib : kib;
  const std::uint64_t power = std::bit_ceil(std::clamp(bytes, least, unlimited));
  const bool has_steps = platform.architecture >= Architecture::xe_hpc &&
                         platform.architecture != Architecture::xe_lpg;
  return has_steps && power >= 32 * kib && bytes <= power / 4 * 3 ? power / 4 * 3 : power;
}

std::optional<Core> intel_core(const Kernel& kernel, std::uint64_t registers,
                               std::uint64_t local_bytes) {
  const Platform& platform = *kernel.platform;
  const CoreFacts core =
      core_facts(platform.architecture, parse_ip_version(kernel.ip_version.value_or("")));
  if (core.eus == 0) return std::nullopt;
  constexpr std::uint64_t registers_of_an_eu = 1024;
  const std::uint64_t per_eu =
      std::min<std::uint64_t>(core.threads_per_eu, registers_of_an_eu / registers);
  return Core{std::uint64_t{core.eus} * core.threads_per_eu, core.eus * per_eu,
              local_bytes == 0
                  ? unlimited
                  : core.local_kib * kib / allocated_local_memory(platform, local_bytes),
              unlimited, platform.largest_group};
}

std::optional<Core> nvidia_core(std::string_view target, std::uint64_t registers,
                                std::uint64_t local_bytes) {
  struct Multiprocessor {
    std::string_view target;
    std::uint64_t warps, blocks, shared_kib, reserved_kib;
  };
  constexpr Multiprocessor known[] = {
      {"sm_70", 64, 32, 96, 0},  {"sm_75", 32, 16, 64, 0},  {"sm_80", 64, 32, 164, 1},
      {"sm_86", 48, 16, 100, 1}, {"sm_89", 48, 24, 100, 1}, {"sm_90", 64, 32, 228, 1},
  };
  const auto* found = std::ranges::find(
      known, target.substr(0, target.find_last_of("0123456789") + 1), &Multiprocessor::target);
  if (found == std::end(known)) return std::nullopt;
  // Each quarter of an SM has 16,384 registers, which a warp takes in units of 256.
  const std::uint64_t warps = 4 * (16'384 / (divide_up(registers * 32, 256) * 256));
  const std::uint64_t block_bytes =
      divide_up(std::min(local_bytes, unlimited), 128) * 128 + found->reserved_kib * kib;
  return Core{found->warps, std::min(found->warps, warps),
              block_bytes == 0 ? unlimited : found->shared_kib * kib / block_bytes, found->blocks,
              1024};
}

Occupancy occupancy_with(const Core& core, std::uint64_t simd_width, std::uint64_t group_size) {
  const std::uint64_t threads = divide_up(group_size, simd_width);
  const std::uint64_t by_size = std::min(core.groups, core.threads / threads);
  const std::uint64_t by_registers = core.threads_by_registers / threads;
  const std::uint64_t groups = std::min({by_size, by_registers, core.groups_by_local_memory});
  Occupancy occupancy{static_cast<double>(groups * threads) / static_cast<double>(core.threads)};
  if (groups * threads == core.threads) return occupancy;
  occupancy.limit = groups == by_size        ? "group size"
                    : groups == by_registers ? "registers"
                                             : "local memory";
  return occupancy;
}

}  // namespace

std::optional<Occupancy> estimate_occupancy(const Kernel& kernel) {
  const KernelResources& uses = kernel.resources;
  if (!(uses.simd_width > 0U && uses.registers > 0U && uses.local_bytes && kernel.target))
    return std::nullopt;
  const auto core = kernel.platform != nullptr
                        ? intel_core(kernel, *uses.registers, *uses.local_bytes)
                        : nvidia_core(*kernel.target, *uses.registers, *uses.local_bytes);
  if (!core) return std::nullopt;
  if (kernel.group_size > 0U) return occupancy_with(*core, *uses.simd_width, *kernel.group_size);

  const std::uint64_t largest =
      std::min(core->largest_group, uses.max_group_size.value_or(unlimited));
  Occupancy best = occupancy_with(*core, *uses.simd_width, *uses.simd_width);
  for (std::uint64_t size = *uses.simd_width; size <= largest; size *= 2) {
    const Occupancy occupancy = occupancy_with(*core, *uses.simd_width, size);
    if (occupancy.fraction > best.fraction) best = occupancy;
  }
  return best;
}

}  // namespace oclze::inspect
