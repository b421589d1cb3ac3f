#include <functional>

#include <fmt/format.h>

#include "base/table.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "report/devices.hpp"

namespace oclze::report {
namespace {

using Visitor = std::function<void(const std::string& number, const InventoryDevice&)>;

/// Numbers devices "0", "1", and their sub-devices "1.0", "1.1".
void visit(const std::vector<InventoryDevice>& devices, const Visitor& visitor,
           const std::string& prefix = "") {
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const std::string number = prefix + std::to_string(i);
    visitor(number, devices[i]);
    visit(devices[i].sub_devices, visitor, number + ".");
  }
}

template <class T, class Format>
std::string show(const std::optional<T>& value, Format format) {
  return value ? std::string(format(*value)) : Table::unknown;
}

template <class T>
std::string show(const std::optional<T>& value) {
  if constexpr (fmt::is_formattable<T>::value) {
    return show(value, [](const T& known) { return fmt::format("{}", known); });
  } else {
    return show(value, [](const T& known) { return to_string(known); });
  }
}

template <class T>
std::string show(const std::vector<T>& values) {
  return values.empty() ? Table::unknown : fmt::format("{}", fmt::join(values, ", "));
}

std::string as_id(std::uint32_t id) { return fmt::format("{:#06x}", id); }

std::string brief(const EuCount& eus) {
  switch (eus.source) {
    case EuCountSource::estimate: return fmt::format("{} EUs (estimate)", eus.count);
    case EuCountSource::extension:
    case EuCountSource::topology: return fmt::format("{} EUs", eus.count);
    case EuCountSource::compute_units: break;
  }
  return fmt::format("{} compute units", eus.count);
}

std::string with_evidence(const EuCount& eus) {
  std::string text = fmt::format("{}, from {}", eus.count, to_string(eus.source));
  if (eus.reported && *eus.reported != eus.count) {
    text += fmt::format("; the driver's own total is {}", *eus.reported);
  }
  return text;
}

std::string describe_topology(const Topology& topology) {
  return fmt::format("{} slices x {} subslices x {} EUs = {}", topology.slices,
                     topology.subslices_per_slice, topology.eus_per_subslice, topology.eus());
}

std::string title(const DeviceInfo& info) {
  return info.simulated ? info.name + " (simulated)" : info.name;
}

std::string describe_memory(const MemoryInfo& memory) {
  std::string text = fmt::format("{}, {}", memory.name, format_bytes(memory.bytes));
  if (memory.max_clock_mhz) text += fmt::format(", {} MHz", *memory.max_clock_mhz);
  if (memory.bus_width_bits) text += fmt::format(", {}-bit bus", *memory.bus_width_bits);
  return text;
}

std::string describe_timer(const TimerInfo& timer) {
  return fmt::format("{} Hz; {} valid bits, {} in kernel timestamps", timer.frequency_hz,
                     timer.valid_bits, timer.kernel_valid_bits);
}

std::string as_flags(const std::vector<std::string>& flags) {
  return flags.empty() ? "none" : join(flags, " ");
}

const char* yes_or_no(bool holds) { return holds ? "yes" : "no"; }

std::string names_of(std::initializer_list<std::pair<bool, const char*>> features) {
  std::vector<std::string> present;
  for (const auto& [is_present, name] : features) {
    if (is_present) present.emplace_back(name);
  }
  return as_flags(present);
}

std::string describe_atomics(const AtomicSupport& atomics) {
  return names_of({{atomics.int64, "int64"},
                   {atomics.fp16_add, "fp16_add"},
                   {atomics.fp32_add, "fp32_add"},
                   {atomics.fp64_add, "fp64_add"},
                   {atomics.fp16_min_max, "fp16_min_max"},
                   {atomics.fp32_min_max, "fp32_min_max"},
                   {atomics.fp64_min_max, "fp64_min_max"}});
}

std::string describe_usm(const UsmSupport& usm) {
  return names_of(
      {{usm.device, "device"}, {usm.host, "host"}, {usm.shared, "shared"}, {usm.system, "system"}});
}

std::string details(const InventoryDevice& device) {
  const DeviceInfo& info = device.info;
  Table table({{}, {}});
  const auto row = [&](std::string_view label, const std::string& value) {
    table.add_row({fmt::format("  {}", label), value});
  };
  row("API", fmt::format("{} {}", to_string(info.api), info.api_version.value_or("")));
  row("Platform", info.platform);
  row("Driver version", show(info.driver_version));
  row("Type", std::string(to_string(info.type)));
  row("Integrated", show(info.integrated, yes_or_no));
  row("Intel", yes_or_no(info.intel));
  row("Vendor", show(info.vendor));
  row("Vendor id", as_id(info.vendor_id));
  row("Device id", show(info.device_id, as_id));
  row("UUID", show(info.uuid));
  row("PCI address", show(info.pci_address));
  if (device.same_as) row("Same device as", std::to_string(*device.same_as));
  row("Architecture", show(info.architecture, [](Architecture name) { return to_string(name); }));
  row("IP version", show(info.ip_version));
  row("EU count", show(info.eu_count, with_evidence));
  row("Topology", show(info.eu_count ? info.eu_count->topology : std::nullopt, describe_topology));
  row("Threads per EU", show(info.threads_per_eu));
  row("EUs per core", show(info.eus_per_core));
  row("Systolic (XMX)", show(info.systolic, yes_or_no));
  row("Large registers", show(info.large_registers, yes_or_no));
  row("Threads per EU, large", show(info.threads_per_eu_with_large_registers));
  row("EU SIMD width", show(info.eu_simd_width));
  row("Highest clock (MHz)", show(info.max_clock_mhz));
  row("Sub-group sizes", show(info.sub_group_sizes));
  row("Largest group", show(info.max_group_size));
  row("Largest group, by axis", show(info.max_group_shape));
  row("Most groups, by axis", show(info.max_group_counts));
  row("Global memory", show(info.global_memory_bytes, format_bytes));
  row("Largest allocation", show(info.max_allocation_bytes, format_bytes));
  row("Local memory", show(info.local_memory_bytes, format_bytes));
  row("Local memory per core", show(info.local_memory_per_core_bytes, format_bytes));
  row("Cache", show(info.cache_bytes, format_bytes));
  row("Cache line", show(info.cache_line_bytes, format_bytes));
  row("USM", show(info.usm, describe_usm));
  for (const auto& memory : info.memories) row("Memory", describe_memory(memory));
  row("Largest arguments", show(info.max_arguments_bytes, format_bytes));
  row("printf buffer", show(info.printf_buffer_bytes, format_bytes));
  row("Hardware contexts", show(info.max_hardware_contexts));
  row("Highest queue priority", show(info.max_queue_priority));
  row("Native kernel UUID", show(info.native_kernel_uuid));
  row("Timer resolution",
      show(info.timer_resolution_ns, [](double ns) { return fmt::format("{:.5g} ns", ns); }));
  row("Timer", show(info.timer, describe_timer));
  row("SPIR-V version", show(info.spirv_version));
  row("Module flags", show(info.module_flags, as_flags));
  row("FP16", show(info.fp16_flags, as_flags));
  row("FP32", show(info.fp32_flags, as_flags));
  row("FP64", show(info.fp64_flags, as_flags));
  row("bfloat16", show(info.bfloat16, yes_or_no));
  row("Atomics", show(info.atomics, describe_atomics));
  for (const auto& extension : info.extensions) {
    row(&extension == info.extensions.data() ? "Extensions" : "", extension);
  }
  return table.render();
}

}  // namespace

std::string devices_table(const Inventory& inventory) {
  Table table(
      {{"#"}, {"API"}, {"Type"}, {"Intel"}, {"Units"}, {"Name"}, {"Platform"}, {"Same as"}});
  visit(inventory.devices, [&](const std::string& number, const InventoryDevice& device) {
    const DeviceInfo& info = device.info;
    table.add_row({number, std::string(to_string(info.api)), std::string(to_string(info.type)),
                   yes_or_no(info.intel), show(info.eu_count, brief), title(info), info.platform,
                   device.same_as ? std::to_string(*device.same_as) : ""});
  });
  return table.render();
}

std::string devices_details(const Inventory& inventory) {
  std::vector<std::string> blocks;
  visit(inventory.devices, [&](const std::string& number, const InventoryDevice& device) {
    blocks.push_back(
        fmt::format("{}: {}\n{}", number, printable(title(device.info)), details(device)));
  });
  return join(blocks, "\n");
}

}  // namespace oclze::report
