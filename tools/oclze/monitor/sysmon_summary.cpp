#include <level_zero/ze_api.h>

#include "monitor/sysmon.hpp"
#include "monitor/sysmon_values.hpp"

namespace oclze::monitor {
namespace {

using namespace sysmon;

std::string summary_of(const Sample& sample) {
  const Snapshot& device = sample.snapshot;
  const DeviceInfo& info = device.info;
  const Gauges gauges = gauges_of(device);
  std::string frequency = show(gauges.mhz.value, tenths);
  if (gauges.mhz.limit) frequency += " of " + tenths(*gauges.mhz.limit);
  return fmt::format(
      "{0}GPU {1}: {2}    PCI Bus: {3}\n"
      "Vendor: {4}    Driver Version: {5}    Subdevices: {6}\n"
      "EU Count: {7}    Threads Per EU: {8}    EU SIMD Width: {9}    Total Memory(MB): {10}\n"
      "Core Frequency(MHz): {11}    Core Temperature(C): {12}\n{0}",
      rule('='), sample.number, printable(info.name), show(device.pci.address, address),
      show(device.board.vendor), show(info.driver_version), device.sub_devices.size(),
      eu_count_of(info), show(info.threads_per_eu), show(info.eu_simd_width),
      show(info.global_memory_bytes, megabytes), frequency, show(gauges.celsius.value, tenths));
}

std::string engines_of(const DeviceProcess& process) {
  return process.engines.empty() ? "UNKNOWN" : capitals(join(process.engines, ";"));
}

std::string processes_of(const Reading<std::vector<DeviceProcess>>& processes) {
  std::string text =
      fmt::format("Running Processes: {}\n",
                  show(processes, [](const auto& all) { return as_is(all.size()); }));
  if (!processes || processes->empty()) return text;

  std::size_t widest = 12;
  for (const auto& process : *processes) widest = std::max(widest, engines_of(process).size());
  const auto add_line = [&](const std::string& pid, const std::string& own,
                            const std::string& shared, const std::string& engines,
                            const std::string& executable) {
    text += fmt::format("{:>8},{:>24},{:>24},{:>{}}, {}\n", pid, own, shared, engines, widest + 1,
                        executable);
  };
  add_line("PID", "Device Memory Used(MB)", "Shared Memory Used(MB)", "GPU Engines", "Executable");
  for (const auto& process : *processes) {
    add_line(as_is(process.pid), megabytes(process.device_bytes), megabytes(process.shared_bytes),
             engines_of(process), show(process.executable));
  }
  return text;
}

}  // namespace

std::string sysmon_processes(const std::vector<Sample>& samples) {
  std::string text;
  for (const Sample& sample : samples)
    text += summary_of(sample) + processes_of(sample.snapshot.processes);
  return text;
}

std::string sysmon_list(const std::vector<Sample>& samples) {
  const std::string latest = fmt::format("{}.{}", ZE_MAJOR_VERSION(ZE_API_VERSION_CURRENT),
                                         ZE_MINOR_VERSION(ZE_API_VERSION_CURRENT));
  std::string text;
  const Sample* first_of_driver = nullptr;
  for (const Sample& sample : samples) {
    const DeviceInfo& info = sample.snapshot.info;
    if (first_of_driver == nullptr || first_of_driver->driver != sample.driver) {
      first_of_driver = &sample;
      text += fmt::format("Driver #{}: API Version {}{}\n", sample.driver, show(info.api_version),
                          info.api_version == latest ? " (latest)" : "");
    }
    text += fmt::format("-- Device #{}: {}\n", sample.number - first_of_driver->number,
                        printable(info.name));
    std::size_t tile = 0;
    for (const auto& sub_device : sample.snapshot.sub_devices) {
      text += fmt::format("---- Subdevice #{}: {}\n", tile++, printable(sub_device.info.name));
    }
  }
  return text;
}

}  // namespace oclze::monitor
