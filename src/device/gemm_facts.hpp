#pragma once

#include <oclze/device_info.hpp>

/// The facts that choose a GEMM, where they are the same for both APIs.
namespace oclze {

/// A subslice or Xe-core of one generation of Intel's GPUs. A figure that is not known is 0.
struct CoreFacts {
  std::uint32_t eus = 0;
  std::uint32_t threads_per_eu = 0;
  std::uint32_t local_kib = 0;
};

/// `version` tells the few chips apart that differ from the rest of their generation.
CoreFacts core_facts(Architecture architecture, const std::optional<IpVersion>& version);

/// Fills in what the driver of an Intel GPU has not said, from what holds for its generation.
void add_facts_of_generation(DeviceInfo& gpu, std::optional<Architecture> architecture);

/// Reads the flags for fp16, fp32 and fp64, which have the same bits in both APIs.
AtomicSupport atomics_from(bool int64, std::uint64_t fp16, std::uint64_t fp32, std::uint64_t fp64);

/// Without hardware, Intel's driver has 0 or 1 KiB a tile in the place of a size that it would ask
/// for.
std::optional<std::uint64_t> plausible_cache_bytes(std::uint64_t bytes);

}  // namespace oclze
