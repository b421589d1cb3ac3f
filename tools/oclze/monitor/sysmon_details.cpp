#include <array>

#include "monitor/sysmon.hpp"
#include "monitor/sysmon_values.hpp"

namespace oclze::monitor {
namespace {

using namespace sysmon;

struct Sheet {
  void operator()(std::string_view label, const std::string& value) {
    text += fmt::format("{:<40}{}\n", fmt::format("{},", label), value);
  }

  std::string text;
};

void add_topology(Sheet& row, const DeviceInfo& info) {
  const auto topology = info.eu_count ? info.eu_count->topology : std::nullopt;
  const auto part = [&](std::uint32_t Topology::*member) {
    return show(topology, [&](const Topology& known) { return as_is(known.*member); });
  };
  row("Number Of Slices", part(&Topology::slices));
  row("Number Of Subslices Per Slice", part(&Topology::subslices_per_slice));
  row("Number Of EU Per Subslice", part(&Topology::eus_per_subslice));
  row("Number Of Threads Per EU", show(info.threads_per_eu));
  row("Total EU Count", eu_count_of(info));
  row("Physical EU SIMD Width", show(info.eu_simd_width));
}

void add_device(Sheet& row, const DeviceInfo& info) {
  const auto timer = [&](auto member) {
    return show(info.timer, [&](const TimerInfo& known) { return as_is(known.*member); });
  };
  row("Name", printable(info.name));
  row("Vendor ID", hexadecimal(info.vendor_id));
  row("Device ID", show(info.device_id, hexadecimal));
  row("Core Clock Rate(MHz)", show(info.max_clock_mhz));
  add_topology(row, info);
  row("Kernel Timestamp Valid Bits", timer(&TimerInfo::kernel_valid_bits));
  row("Max Command Queue Priority", show(info.max_queue_priority));
  if (info.api_version == "1.0" || info.api_version == "1.1") {
    row("Timer Resolution(ns)", show(info.timer_resolution_ns, shortest));
  } else {
    row("Timer Resolution(clks)", timer(&TimerInfo::frequency_hz));
  }
  row("Timestamp Valid Bits", timer(&TimerInfo::valid_bits));
  row("Max Hardware Contexts", show(info.max_hardware_contexts));
  row("Max Memory Allocation Size(MB)", show(info.max_allocation_bytes, megabytes));
}

void add_compute(Sheet& row, const DeviceInfo& info) {
  const auto by_axis = [&](const char* label, const std::vector<std::uint64_t>& values) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      row(fmt::format("{} {}", label, "XYZ"[axis]),
          axis < values.size() ? as_is(values[axis]) : show(Absence::unknown));
    }
  };
  row("Max Total Group Size", show(info.max_group_size));
  by_axis("Max Group Size", info.max_group_shape);
  by_axis("Max Group Count", info.max_group_counts);
  row("Max Shared Local Memory(KB)", show(info.local_memory_bytes, kilobytes));
  if (!info.sub_group_sizes.empty())
    row("Subgroup Sizes Supported", fmt::format("{}", fmt::join(info.sub_group_sizes, ";")));
}

void add_floating_point(Sheet& row, const char* type,
                        const std::optional<std::vector<std::string>>& flags) {
  constexpr std::array<std::pair<const char*, const char*>, 8> labels{
      {{"denorm", "Denormals"},
       {"inf_nan", "Infinity And NaN"},
       {"round_to_nearest", "Round To Nearest Even"},
       {"round_to_zero", "Round To Zero"},
       {"round_to_inf", "Round To Infinity"},
       {"fma", "IEEE754-2008 FMA"},
       {"rounded_divide_sqrt", "Correctly-Rounded Div Sqrt"},
       {"soft_float", "Emulated In Software"}}};
  for (const auto& label : labels) {
    const auto has = [&](const auto& set) {
      return std::string(std::ranges::count(set, label.first) > 0 ? "yes" : "no");
    };
    row(fmt::format("{} {}", type, label.second), show(flags, has));
  }
}

void add_module(Sheet& row, const DeviceInfo& info) {
  row("SPIR-V Version Supported", show(info.spirv_version));
  row("Device Module Flags", show(info.module_flags, [](const auto& flags) {
        return flags.empty() ? "none" : join(flags, ";");
      }));
  add_floating_point(row, "FP16", info.fp16_flags);
  add_floating_point(row, "FP32", info.fp32_flags);
  add_floating_point(row, "FP64", info.fp64_flags);
  row("Max Kernel Arguments Size(bytes)", show(info.max_arguments_bytes));
  row("Max Print Buffer Size(KB)", show(info.printf_buffer_bytes, kilobytes));
  row("Native Kernel UUID",
      fmt::format("{:02x}", fmt::join(info.native_kernel_uuid.value_or(Uuid()).bytes, "")));
}

void add_board(Sheet& row, const Snapshot& device) {
  row("Brand Number", show(device.board.number));
  row("Brand Name", show(device.board.brand));
  row("Kernel Driver Version", show(device.board.kernel_driver_version));
  row("Serial Number", show(device.board.serial_number));
  row("Model Name", show(device.board.model));
  row("Vendor", show(device.board.vendor));
  row("Subdevices", as_is(device.sub_devices.size()));
  row("PCI Bus", show(device.pci.address, address));
  row("PCI Generation", show(device.pci.max.generation));
  row("PCI Max Brandwidth(GB/s)", show(device.pci.max.bytes_per_second, gigabytes));
  row("PCI Width", show(device.pci.max.lanes));
  row("Level Zero GPU Driver Version", show(device.info.driver_version));
}

void add(Sheet& row, const FrequencyDomain& domain) {
  if (domain.kind.value_or("") != "gpu") return;
  row("Current Frequency(MHz)", show(domain.actual_mhz, shortest));
  row("Changeable Frequency", show(domain.controllable, yes_or_no));
  row("Max Core Frequency(MHz)", show(domain.max_mhz, shortest));
  row("Min Core Frequency(MHz)", show(domain.min_mhz, shortest));
  row("Current Voltage(V)", show(domain.volts, tenths));
  row("Current Frequency Request(MHz)", show(domain.requested_mhz, tenths));
  row("Efficient Min Frequency(MHz)", show(domain.efficient_mhz, tenths));
  row("Max Frequency For Current TDP(MHz)", show(domain.tdp_mhz, tenths));
}

void add(Sheet& row, const PowerDomain& domain) {
  row("Default TDP Power Limit (W)", show(domain.default_limit_watts, tenths));
  row("Changeable Power Limit", show(domain.controllable, yes_or_no));
  row("Max TDP Power Limit(W)", show(domain.max_limit_watts, tenths));
  row("Min TDP Power Limit(W)", show(domain.min_limit_watts, tenths));
  row("Supports Energy Threshold Event", show(domain.has_energy_threshold, yes_or_no));
}

void add(Sheet& row, const Firmware& firmware) {
  row("Firmware Name", show(firmware.name));
  row("Flashing Firmware", show(firmware.flashable, yes_or_no));
  row("Firmware Version", show(firmware.version));
}

void add(Sheet& row, const MemoryInfo& memory) {
  row("Memory Name", printable(memory.name));
  row("Memory Max Clock Rate(MHz)", show(memory.max_clock_mhz));
  row("Memory Max Bus Width", show(memory.bus_width_bits));
  row("Memory Total Size(MB)", megabytes(memory.bytes));
}

void add(Sheet& row, const MemoryModule& module) {
  const bool health_unknown = !module.health && module.health.absence() == Absence::unknown;
  row("Memory Type", show(module.type, capitals));
  row("Memory Location", show(module.location, capitals));
  row("Memory Bus Width", show(module.bus_width_bits));
  row("Memory Channels", show(module.channels));
  row("Physical Memory Size(MB)", show(module.physical_bytes, megabytes));
  row("Free Memory(MB)", show(module.free_bytes, megabytes));
  row("Total Allocatable Memory(MB)", show(module.size_bytes, megabytes));
  row("Memory Health", health_unknown ? "UNKNOWN" : show(module.health, capitals));
}

void add(Sheet& row, const FabricPort& port) {
  row("Fabric Port ID", show(port.fabric_id));
  row("Device Attachment Point ID", show(port.attach_id));
  row("Logical Port Number", show(port.number));
}

void add(Sheet& row, const Fan& fan) {
  row("Max Fan RPM", show(fan.max_rpm));
  row("Max Points In FanTable", show(fan.max_table_points));
  row("Fan Can Control", show(fan.controllable, yes_or_no));
}

void add(Sheet& row, const TemperatureSensor& sensor) {
  const std::string kind = sensor.kind.value_or("");
  if (kind == "gpu") row("Core Temperature(C)", show(sensor.celsius, shortest));
  if (kind == "memory") row("Memory Temperature(C)", show(sensor.celsius, shortest));
}

void add_engines(Sheet& row, const std::vector<EngineGroup>& groups) {
  std::vector<std::string> counts;
  for (auto first = groups.begin(); first != groups.end();) {
    const std::string kind = first->kind.value_or("unknown");
    const auto last = std::find_if(first, groups.end(), [&](const EngineGroup& group) {
      return group.kind.value_or("unknown") != kind;
    });
    counts.push_back(fmt::format(
        "{}({})", kind == "render_all" ? "GROUP_RENDER_ALL" : capitals(kind), last - first));
    first = last;
  }
  if (!counts.empty()) row("Engines", join(counts, ";"));
}

void add_components(Sheet& row, const Components& components,
                    const std::vector<MemoryInfo>& memories) {
  // A list that the driver withholds still gets its first row, which says why.
  const auto add_all = [&](const auto& list, const char* first_label) {
    if (!list && list.absence() != Absence::unsupported) row(first_label, show(list.absence()));
    for (const auto& item : list.value_or({})) add(row, item);
  };
  add_all(components.frequency_domains, "Current Frequency(MHz)");
  add_all(components.power_domains, "Default TDP Power Limit (W)");
  add_all(components.firmware, "Firmware Name");
  for (const MemoryInfo& memory : memories) add(row, memory);
  add_all(components.memory_modules, "Memory Type");
  const auto& engines = components.engine_groups;
  if (!engines && engines.absence() != Absence::unsupported)
    row("Engines", show(engines.absence()));
  add_engines(row, engines.value_or({}));
  add_all(components.fabric_ports, "Fabric Port ID");
  add_all(components.fans, "Max Fan RPM");
  add_all(components.temperature_sensors, "Core Temperature(C)");
}

}  // namespace

std::string sysmon_details(const std::vector<Sample>& samples) {
  Sheet row;
  for (const Sample& sample : samples) {
    const Snapshot& device = sample.snapshot;
    row.text += fmt::format("{0}GPU {1}\n{0}", rule('='), sample.number);
    add_device(row, device.info);
    add_compute(row, device.info);
    add_module(row, device.info);
    add_board(row, device);
    add_components(row, device.components, device.info.memories);
    if (device.card) add_components(row, *device.card, {});
    for (const SubDeviceSnapshot& tile : device.sub_devices) {
      row.text += rule('-');
      row("Name", printable(tile.info.name));
      add_topology(row, tile.info);
      add_components(row, tile.components, {});
    }
    row.text += '\n';
  }
  return row.text;
}

}  // namespace oclze::monitor
