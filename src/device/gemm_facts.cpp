#include "device/gemm_facts.hpp"

namespace oclze {

CoreFacts core_facts(Architecture architecture, const std::optional<IpVersion>& version) {
  const std::uint32_t chip = version ? version->minor : 0;
  constexpr std::uint32_t dg2_g11 = 56;
  constexpr std::uint32_t arrow_lake_h = 74;
  // From Xe-HPG on, a core's local memory is the largest size in the driver's table of preferred
  // allocations.
  switch (architecture) {
    case Architecture::gen8:
    case Architecture::gen9:
    case Architecture::gen11: return {8, 7, 64};
    case Architecture::xe_lp: return {16, 7, 128};
    case Architecture::xe_hpg: return {16, 8, chip == dg2_g11 ? 96U : 128U};
    case Architecture::xe_lpg: return {16, 8, chip == arrow_lake_h ? 128U : 96U};
    case Architecture::xe_hpc:
    case Architecture::xe2_lpg: return {8, 8, 128};
    case Architecture::xe2_hpg: return {8, 8, 160};
    case Architecture::xe3_lpg: return {8, 10, 192};
    default: return {};
  }
}

void add_facts_of_generation(DeviceInfo& gpu, std::optional<Architecture> architecture) {
  if (gpu.eu_count && gpu.eu_count->topology)
    gpu.eus_per_core = gpu.eu_count->topology->eus_per_subslice;
  if (!architecture) return;
  const CoreFacts core = core_facts(*architecture, gpu.ip_version);
  if (core.local_kib != 0) gpu.local_memory_per_core_bytes = std::uint64_t{core.local_kib} << 10;

  const bool is_after_xe_lp = architecture > Architecture::xe_lp;
  if (!gpu.large_registers) gpu.large_registers = is_after_xe_lp;
  // Up to Xe3, an EU has 1,024 registers for its threads.
  if (*gpu.large_registers && architecture <= Architecture::xe3_lpg)
    gpu.threads_per_eu_with_large_registers = 4;
  // Only Arrow Lake H has them among the Xe-LPG parts, and its drivers say so themselves.
  if (!gpu.systolic) gpu.systolic = is_after_xe_lp && architecture != Architecture::xe_lpg;
}

AtomicSupport atomics_from(bool int64, std::uint64_t fp16, std::uint64_t fp32, std::uint64_t fp64) {
  const auto adds = [](std::uint64_t flags) { return (flags & 2) != 0; };
  const auto compares = [](std::uint64_t flags) { return (flags & 4) != 0; };
  return {int64,          adds(fp16),     adds(fp32),    adds(fp64),
          compares(fp16), compares(fp32), compares(fp64)};
}

std::optional<std::uint64_t> plausible_cache_bytes(std::uint64_t bytes) {
  return bytes > 16 * std::uint64_t{1024} ? std::optional(bytes) : std::nullopt;
}

}  // namespace oclze
