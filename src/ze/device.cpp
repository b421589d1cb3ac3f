#include "ze/device.hpp"

#include "device/architecture.hpp"
#include "device/eu_count.hpp"
#include "device/flags.hpp"
#include "device/simulated.hpp"
#include "ze/discovery.hpp"
#include "ze/info.hpp"

namespace oclze::ze {
namespace {

constexpr std::uint32_t ip_version_extension = 0x1000F;

/// For a quantity that cannot be zero, zero is a driver's way of not knowing.
template <class T>
std::optional<T> positive(T value) {
  return value == 0 ? std::nullopt : std::optional(value);
}

std::optional<Uuid> uuid_in(const std::uint8_t (&id)[16]) {
  const Uuid uuid{std::to_array(id)};
  return uuid.bytes == Uuid().bytes ? std::nullopt : std::optional(uuid);
}

std::string version_text(std::uint32_t version) {
  return fmt::format("{}.{}", ZE_MAJOR_VERSION(version), ZE_MINOR_VERSION(version));
}

/// One extension a call: old drivers look no further down a chain.
std::optional<std::uint32_t> extension_value(const Dispatch& ze, ze_device_handle_t device,
                                             std::uint32_t type) {
  NumberExtension extension{type};
  return properties_of(ze, device, &extension) ? positive(extension.value) : std::nullopt;
}

std::optional<EuCount> count_eus(const Dispatch& ze, ze_device_handle_t device,
                                 const ze_device_properties_t& properties) {
  const Topology topology{properties.numSlices, properties.numSubslicesPerSlice,
                          properties.numEUsPerSubslice};
  return choose_eu_count(topology, extension_value(ze, device, ZE_STRUCTURE_TYPE_EU_COUNT_EXT),
                         Api::level_zero);
}

/// Gives the version of the API that the driver implements, or 0.
std::uint32_t add_driver_facts(const Dispatch& ze, ze_driver_handle_t driver, DeviceInfo& info) {
  const ze_driver_properties_t initial{ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES};
  if (const auto properties = OCLZE_ZE_INFO(initial, ze, zeDriverGetProperties, driver)) {
    // Only Intel's GPU driver is known to pack three numbers into it.
    const std::uint32_t number = properties->driverVersion;
    info.driver_version =
        info.intel && info.type == DeviceType::gpu
            ? fmt::format("{}.{}.{}", number >> 24, (number >> 16) & 0xFF, number & 0xFFFF)
            : std::to_string(number);
  }
  const auto extensions =
      OCLZE_ZE_LIST(ze_driver_extension_properties_t(), ze, zeDriverGetExtensionProperties, driver);
  for (const auto& extension : extensions.value_or({})) {
    info.extensions.push_back(text_in(extension.name));
  }
  const auto version = OCLZE_ZE_INFO(ZE_API_VERSION_1_0, ze, zeDriverGetApiVersion, driver);
  if (!version) return 0;
  info.api_version = version_text(*version);
  return *version;
}

void add_timer(const Dispatch& ze, ze_device_handle_t device, std::uint32_t api_version,
               ze_device_properties_t properties, DeviceInfo& info) {
  // The old structure type gives whole nanoseconds a tick, which is 0.16% off at 19.2 MHz. Under
  // the new one the same member is in hertz.
  constexpr std::uint64_t second_ns = 1'000'000'000;
  std::uint64_t hertz = 0;
  if (api_version >= ZE_API_VERSION_1_2) {
    properties.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2;
    if (ze.zeDeviceGetProperties(device, &properties) == ZE_RESULT_SUCCESS) {
      hertz = properties.timerResolution;
    }
  } else if (api_version != 0 && properties.timerResolution != 0) {
    hertz = second_ns / properties.timerResolution;
  }
  if (hertz == 0) return;
  info.timer_resolution_ns = static_cast<double>(second_ns) / static_cast<double>(hertz);
  if (properties.timestampValidBits != 0 && properties.kernelTimestampValidBits != 0) {
    info.timer = {hertz, properties.timestampValidBits, properties.kernelTimestampValidBits};
  }
}

void add_compute_limits(const Dispatch& ze, ze_device_handle_t device, DeviceInfo& info) {
  const ze_device_compute_properties_t initial{ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES};
  const auto limits = OCLZE_ZE_INFO(initial, ze, zeDeviceGetComputeProperties, device);
  if (!limits) return;
  info.max_group_size = positive(limits->maxTotalGroupSize);
  info.max_group_shape = {limits->maxGroupSizeX, limits->maxGroupSizeY, limits->maxGroupSizeZ};
  info.max_group_counts = {limits->maxGroupCountX, limits->maxGroupCountY, limits->maxGroupCountZ};
  info.local_memory_bytes = limits->maxSharedLocalMemory;
  const auto sizes = std::min<std::size_t>(limits->numSubGroupSizes, ZE_SUBGROUPSIZE_COUNT);
  info.sub_group_sizes.assign(limits->subGroupSizes, limits->subGroupSizes + sizes);
}

void add_module_facts(const Dispatch& ze, ze_device_handle_t device, DeviceInfo& info) {
  const ze_device_module_properties_t initial{ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES};
  const auto modules = OCLZE_ZE_INFO(initial, ze, zeDeviceGetModuleProperties, device);
  if (!modules) return;
  if (modules->spirvVersionSupported != 0) {
    info.spirv_version = version_text(modules->spirvVersionSupported);
  }
  const auto floating_point = [](ze_device_fp_flags_t flags) {
    return flag_names(flags, {"denorm", "inf_nan", "round_to_nearest", "round_to_zero",
                              "round_to_inf", "fma", "rounded_divide_sqrt", "soft_float"});
  };
  info.module_flags = flag_names(modules->flags, {"fp16", "fp64", "int64_atomics", "dp4a"});
  info.fp16_flags = floating_point(modules->fp16flags);
  info.fp32_flags = floating_point(modules->fp32flags);
  info.fp64_flags = floating_point(modules->fp64flags);
  info.max_arguments_bytes = positive(modules->maxArgumentsSize);
  info.printf_buffer_bytes = positive(modules->printfBufferSize);
  info.native_kernel_uuid = uuid_in(modules->nativeKernelSupported.id);
}

void add_memories(const Dispatch& ze, ze_device_handle_t device, DeviceInfo& info) {
  const ze_device_memory_properties_t initial{ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES};
  const auto memories = OCLZE_ZE_LIST(initial, ze, zeDeviceGetMemoryProperties, device);
  std::uint64_t total = 0;
  for (const auto& memory : memories.value_or({})) {
    info.memories.push_back({text_in(memory.name), memory.totalSize, positive(memory.maxClockRate),
                             positive(memory.maxBusWidth)});
    total += memory.totalSize;
  }
  info.global_memory_bytes = positive(total);
}

void add_addresses(const Dispatch& ze, ze_device_handle_t device,
                   const ze_device_properties_t& properties, DeviceInfo& info) {
  info.uuid = uuid_in(properties.uuid.id);
  const ze_pci_ext_properties_t initial{ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES};
  if (const auto pci = OCLZE_ZE_INFO(initial, ze, zeDevicePciGetPropertiesExt, device)) {
    const auto& [domain, bus, slot, function] = pci->address;
    info.pci_address = {domain, bus, slot, function};
  }
}

}  // namespace

Result<DeviceInfo> device_info(const Dispatch& ze, ze_device_handle_t device) {
  const auto properties = OCLZE_TRY(properties_of(ze, device));
  const DeviceIdentity identity = identity_of(properties);
  DeviceInfo info{
      .api = Api::level_zero,
      .type = identity.type,
      .name = identity.name,
      .platform = identity.platform,
      .vendor_id = identity.vendor_id,
      .intel = identity.intel(),
      .simulated = is_simulated(identity),
      .device_id = positive(properties.deviceId),
      .eu_count = count_eus(ze, device, properties),
      .threads_per_eu = positive(properties.numThreadsPerEU),
      .max_clock_mhz = positive(properties.coreClockRate),
      .max_allocation_bytes = positive(properties.maxMemAllocSize),
      .eu_simd_width = positive(properties.physicalEUSimdWidth),
      .max_hardware_contexts = positive(properties.maxHardwareContexts),
      .max_queue_priority = properties.maxCommandQueuePriority,
  };
  if (const auto location = locate(ze, device)) {
    add_timer(ze, device, add_driver_facts(ze, location->driver, info), properties, info);
  }
  if (const auto ip = extension_value(ze, device, ip_version_extension);
      ip && identity.intel_gpu()) {
    info.ip_version = decode_ip_version(*ip);
    info.architecture = architecture_of(*ip);
  }
  add_addresses(ze, device, properties, info);
  add_compute_limits(ze, device, info);
  add_module_facts(ze, device, info);
  add_memories(ze, device, info);
  add_gemm_facts(ze, device, properties, info);
  return info;
}

Result<std::vector<bool>> compute_groups(const Dispatch& ze, ze_device_handle_t device) {
  OCLZE_TRY(require(device, "device"));
  const ze_command_queue_group_properties_t initial{
      ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES};
  const auto groups =
      OCLZE_TRY(OCLZE_ZE_LIST(initial, ze, zeDeviceGetCommandQueueGroupProperties, device));
  std::vector<bool> computes(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    computes[i] = (groups[i].flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE) != 0;
  }
  return computes;
}

Result<DeviceInfo> device_info(ze_device_handle_t device) {
  return with_loader([&](const Dispatch& ze) { return device_info(ze, device); });
}

Result<EuCount> eu_count(ze_device_handle_t device) {
  return with_loader([&](const Dispatch& ze) -> Result<EuCount> {
    const auto properties = OCLZE_TRY(properties_of(ze, device));
    if (const auto count = count_eus(ze, device, properties)) return *count;
    return make_error(ErrorKind::unsupported, "'{}' gives neither a topology nor an EU count",
                      text_in(properties.name));
  });
}

Result<Context> create_context(ze_device_handle_t device) {
  return with_loader([&](const Dispatch& ze) -> Result<Context> {
    const auto location = OCLZE_TRY(locate(ze, device));
    const ze_context_desc_t description{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    Context context;
    OCLZE_TRY(OCLZE_ZE_CALL(ze, zeContextCreate, location.driver, &description, context.out()));
    return context;
  });
}

Result<std::uint32_t> compute_ordinal(ze_device_handle_t device) {
  return with_loader([&](const Dispatch& ze) -> Result<std::uint32_t> {
    const auto computes = OCLZE_TRY(compute_groups(ze, device));
    const auto first = std::find(computes.begin(), computes.end(), true);
    if (first == computes.end())
      return make_error(ErrorKind::unsupported, "the device runs no kernels");
    return static_cast<std::uint32_t>(first - computes.begin());
  });
}

Result<Queue> create_queue(ze_context_handle_t context, ze_device_handle_t device) {
  return with_loader([&](const Dispatch& ze) -> Result<Queue> {
    OCLZE_TRY(require(context, "context"));
    const std::uint32_t ordinal = OCLZE_TRY(compute_ordinal(device));
    const ze_command_queue_desc_t description{.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                              .ordinal = ordinal,
                                              .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
    Queue queue;
    OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandQueueCreate, context, device, &description, queue.out()));
    return queue;
  });
}

}  // namespace oclze::ze
