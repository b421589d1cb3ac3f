#include "device/gemm_facts.hpp"

#include <array>

#include "ze/device.hpp"
#include "ze/info.hpp"

namespace oclze::ze {
namespace {

/// Has the driver fill in an extension of the module properties, and gives their flags.
std::optional<ze_device_module_flags_t> ask_with(const Dispatch& ze, ze_device_handle_t device,
                                                 void* extension) {
  const ze_device_module_properties_t initial{ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES,
                                              extension};
  const auto properties = OCLZE_ZE_INFO(initial, ze, zeDeviceGetModuleProperties, device);
  return properties ? std::optional(properties->flags) : std::nullopt;
}

std::optional<AtomicSupport> atomics_of(const Dispatch& ze, ze_device_handle_t device) {
  ze_float_atomic_ext_properties_t floats{ZE_STRUCTURE_TYPE_FLOAT_ATOMIC_EXT_PROPERTIES};
  const auto flags = ask_with(ze, device, &floats);
  if (!flags) return std::nullopt;
  const auto has = [&](ze_device_module_flags_t flag) { return (*flags & flag) != 0; };
  return atomics_from(has(ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS),
                      has(ZE_DEVICE_MODULE_FLAG_FP16) ? floats.fp16Flags : 0, floats.fp32Flags,
                      has(ZE_DEVICE_MODULE_FLAG_FP64) ? floats.fp64Flags : 0);
}

std::optional<UsmSupport> usm_of(const Dispatch& ze, ze_device_handle_t device) {
  const ze_device_memory_access_properties_t initial{
      ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES};
  const auto access = OCLZE_ZE_INFO(initial, ze, zeDeviceGetMemoryAccessProperties, device);
  if (!access) return std::nullopt;
  const auto has = [](ze_memory_access_cap_flags_t flags) {
    return (flags & ZE_MEMORY_ACCESS_CAP_FLAG_RW) != 0;
  };
  return UsmSupport{has(access->deviceAllocCapabilities), has(access->hostAllocCapabilities),
                    has(access->sharedSingleDeviceAllocCapabilities),
                    has(access->sharedSystemAllocCapabilities)};
}

void add_cache(const Dispatch& ze, ze_device_handle_t device, DeviceInfo& known) {
  ze_device_cache_properties_t cache{ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES};
  std::uint64_t largest = 0;
  for (const auto& each : OCLZE_ZE_LIST(cache, ze, zeDeviceGetCacheProperties, device).value_or({}))
    largest = std::max<std::uint64_t>(largest, each.cacheSize);
  known.cache_bytes = plausible_cache_bytes(largest);

  // The extension is newer than headers 1.8, and an older driver refuses the call that has it.
  struct {
    std::uint32_t type = 0x20028;
    void* next = nullptr;
    std::size_t bytes = 0;
  } line;
  cache.pNext = &line;
  std::uint32_t count = 1;
  if (ze.zeDeviceGetCacheProperties(device, &count, &cache) == ZE_RESULT_SUCCESS && line.bytes != 0)
    known.cache_line_bytes = static_cast<std::uint32_t>(line.bytes);
}

/// Asks through two extensions of Intel's own. A driver that lacks one leaves it as it was.
void add_intel_answers(const Dispatch& ze, ze_device_handle_t device, DeviceInfo& known) {
  constexpr std::uint32_t dpas_flag = 2;
  NumberExtension dot_products{0x30013, nullptr, UINT32_MAX};
  if (ask_with(ze, device, &dot_products) && dot_products.value != UINT32_MAX)
    known.systolic = (dot_products.value & dpas_flag) != 0;

  std::array<std::uint32_t, 32> sizes{};
  struct {
    std::uint32_t type;
    void* next;
    std::uint32_t count;
    std::uint32_t* sizes;
  } register_files{0x30010, nullptr, sizes.size(), sizes.data()};
  if (ask_with(ze, device, &register_files) && sizes.front() != 0)
    known.large_registers = std::ranges::count(sizes, 256U) > 0;
}

/// Drivers from before 2023 give no IP version. Among the GPUs that they support, a core's shape
/// tells the generation, except that Gen8 to Gen11 are alike.
std::optional<Architecture> generation_by_shape(const ze_device_properties_t& properties,
                                                bool integrated) {
  const std::uint32_t eus = properties.numEUsPerSubslice;
  const std::uint32_t threads = properties.numThreadsPerEU;
  if (threads == 6 || threads == 7) return eus > 8 ? Architecture::xe_lp : Architecture::gen9;
  if (threads != 8) return std::nullopt;
  if (integrated) return Architecture::xe_lpg;
  return eus > 8 ? Architecture::xe_hpg : Architecture::xe_hpc;
}

}  // namespace

void add_gemm_facts(const Dispatch& ze, ze_device_handle_t device,
                    const ze_device_properties_t& properties, DeviceInfo& known) {
  add_cache(ze, device, known);
  known.atomics = atomics_of(ze, device);
  known.usm = usm_of(ze, device);
  if (known.type != DeviceType::gpu) return;

  known.integrated = (properties.flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED) != 0;
  if (!known.intel) return;
  // Drivers from before 2023 take each bank of the cache for 128 KiB, whatever its size.
  if (!known.ip_version) known.cache_bytes.reset();
  add_intel_answers(ze, device, known);
  add_facts_of_generation(known, known.ip_version
                                     ? known.architecture
                                     : generation_by_shape(properties, *known.integrated));
  // Level Zero's extension for this speaks for a whole driver. The GPUs that convert are those with
  // matrix engines, and the Xe-HPC part that has none.
  if (known.systolic)
    known.bfloat16 = *known.systolic || known.architecture == Architecture::xe_hpc;
}

}  // namespace oclze::ze
