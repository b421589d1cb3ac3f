#include "report/devices.hpp"
#include "report/json.hpp"

namespace oclze::report {
namespace {

Json describe(const std::optional<Topology>& topology) {
  if (!topology) return {};
  return {{"slices", topology->slices},
          {"subslices_per_slice", topology->subslices_per_slice},
          {"eus_per_subslice", topology->eus_per_subslice}};
}

Json describe(const std::optional<TimerInfo>& timer) {
  if (!timer) return {};
  return {{"frequency_hz", timer->frequency_hz},
          {"valid_bits", timer->valid_bits},
          {"kernel_valid_bits", timer->kernel_valid_bits}};
}

Json describe(const std::optional<AtomicSupport>& atomics) {
  if (!atomics) return {};
  return {{"int64", atomics->int64},
          {"fp16_add", atomics->fp16_add},
          {"fp32_add", atomics->fp32_add},
          {"fp64_add", atomics->fp64_add},
          {"fp16_min_max", atomics->fp16_min_max},
          {"fp32_min_max", atomics->fp32_min_max},
          {"fp64_min_max", atomics->fp64_min_max}};
}

Json describe(const std::optional<UsmSupport>& usm) {
  if (!usm) return {};
  return {{"device", usm->device},
          {"host", usm->host},
          {"shared", usm->shared},
          {"system", usm->system}};
}

Json describe(const std::vector<MemoryInfo>& memories) {
  Json list;
  for (const MemoryInfo& memory : memories) {
    list.push_back({{"name", memory.name},
                    {"bytes", memory.bytes},
                    {"max_clock_mhz", or_null(memory.max_clock_mhz)},
                    {"bus_width_bits", or_null(memory.bus_width_bits)}});
  }
  return list;
}

template <class T>
Json null_if_empty(const std::vector<T>& values) {
  return values.empty() ? Json() : Json(values);
}

Json describe(const std::vector<InventoryDevice>& devices);

Json describe(const InventoryDevice& device) {
  const DeviceInfo& info = device.info;
  const auto& eus = info.eu_count;
  return {
      {"api", to_string(info.api)},
      {"name", info.name},
      {"platform", info.platform},
      {"type", to_string(info.type)},
      {"intel", info.intel},
      {"simulated", info.simulated},
      {"same_as", or_null(device.same_as)},
      {"eu_count", eus ? Json(eus->count) : Json()},
      {"eu_count_source", eus ? Json(to_string(eus->source)) : Json()},
      {"eu_count_reported", eus ? or_null(eus->reported) : Json()},
      {"topology", eus ? describe(eus->topology) : Json()},
      {"threads_per_eu", or_null(info.threads_per_eu)},
      {"systolic", or_null(info.systolic)},
      {"large_registers", or_null(info.large_registers)},
      {"threads_per_eu_with_large_registers", or_null(info.threads_per_eu_with_large_registers)},
      {"eus_per_core", or_null(info.eus_per_core)},
      {"local_memory_per_core_bytes", or_null(info.local_memory_per_core_bytes)},
      {"cache_bytes", or_null(info.cache_bytes)},
      {"cache_line_bytes", or_null(info.cache_line_bytes)},
      {"bfloat16", or_null(info.bfloat16)},
      {"atomics", describe(info.atomics)},
      {"usm", describe(info.usm)},
      {"integrated", or_null(info.integrated)},
      {"architecture", name_or_null(info.architecture)},
      {"ip_version", name_or_null(info.ip_version)},
      {"vendor", or_null(info.vendor)},
      {"vendor_id", info.vendor_id},
      {"device_id", or_null(info.device_id)},
      {"uuid", name_or_null(info.uuid)},
      {"pci_address", name_or_null(info.pci_address)},
      {"driver_version", or_null(info.driver_version)},
      {"api_version", or_null(info.api_version)},
      {"spirv_version", or_null(info.spirv_version)},
      {"max_clock_mhz", or_null(info.max_clock_mhz)},
      {"sub_group_sizes", null_if_empty(info.sub_group_sizes)},
      {"max_group_size", or_null(info.max_group_size)},
      {"max_group_shape", null_if_empty(info.max_group_shape)},
      {"max_group_counts", null_if_empty(info.max_group_counts)},
      {"global_memory_bytes", or_null(info.global_memory_bytes)},
      {"max_allocation_bytes", or_null(info.max_allocation_bytes)},
      {"local_memory_bytes", or_null(info.local_memory_bytes)},
      {"max_arguments_bytes", or_null(info.max_arguments_bytes)},
      {"printf_buffer_bytes", or_null(info.printf_buffer_bytes)},
      {"eu_simd_width", or_null(info.eu_simd_width)},
      {"max_hardware_contexts", or_null(info.max_hardware_contexts)},
      {"max_queue_priority", or_null(info.max_queue_priority)},
      {"native_kernel_uuid", name_or_null(info.native_kernel_uuid)},
      {"memories", describe(info.memories)},
      {"timer_resolution_ns", or_null(info.timer_resolution_ns)},
      {"timer", describe(info.timer)},
      {"module_flags", or_null(info.module_flags)},
      {"fp16_flags", or_null(info.fp16_flags)},
      {"fp32_flags", or_null(info.fp32_flags)},
      {"fp64_flags", or_null(info.fp64_flags)},
      {"extensions", info.extensions},
      {"sub_devices", describe(device.sub_devices)},
  };
}

Json describe(const std::vector<InventoryDevice>& devices) {
  Json list = Json::array();
  for (const auto& device : devices) list.push_back(describe(device));
  return list;
}

}  // namespace

std::string devices_json(const Inventory& inventory) {
  return to_text(
      {{"version", 1}, {"devices", describe(inventory.devices)}, {"notes", inventory.notes}});
}

}  // namespace oclze::report
