#include "monitor/watch.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <oclze/ze/device.hpp>
#include <oclze/ze/discovery.hpp>

#include "base/error.hpp"
#include "device/selection.hpp"
#include "system/child_process.hpp"
#include "ze/sysman/card.hpp"

namespace oclze::monitor {
namespace {

/// Succeeds if it reaches a GPU, or if there is none.
Result<std::string> try_newer_route() {
  OCLZE_TRY(ze::sysman::start());
  const auto gpus = OCLZE_TRY(ze::find_devices(DeviceType::gpu, VendorFilter::any)).devices;
  const auto is_reached = [](ze_device_handle_t gpu) {
    const auto info = ze::device_info(gpu);
    return info && ze::sysman::find_card(gpu, *info);
  };
  if (gpus.empty() || std::ranges::any_of(gpus, is_reached)) return "";
  return make_error(ErrorKind::unsupported, "it lists none of the GPUs");
}

/// Says whether `name` is the device's number or PCI address. As in lspci, the domain is optional.
bool is_named(const std::string& name, std::size_t number, ze_device_handle_t device) {
  if (name == std::to_string(number)) return true;
  const auto info = ze::device_info(device);
  if (!info || !info->pci_address) return false;
  const std::string address = to_string(*info->pci_address);
  return address == name || address == "0000:" + name;
}

Result<std::set<std::size_t>> select(const std::vector<ze_device_handle_t>& devices,
                                     const std::vector<std::string>& wanted) {
  std::set<std::size_t> selected;
  for (std::size_t i = 0; wanted.empty() && i < devices.size(); ++i) selected.insert(i);
  for (const std::string& name : wanted) {
    bool found = false;
    for (std::size_t i = 0; i < devices.size(); ++i) {
      if (!is_named(name, i, devices[i])) continue;
      selected.insert(i);
      found = true;
    }
    if (found) continue;
    return make_error(ErrorKind::invalid_argument,
                      "no device '{}': give a number from 0 to {}, or a PCI address", name,
                      devices.size() - 1);
  }
  return selected;
}

}  // namespace

void choose_sysman_route() {
  unsetenv(ze::sysman::legacy_variable);
  if (system::run_isolated(try_newer_route)) return;
  setenv(ze::sysman::legacy_variable, "1", 1);
  setenv("ZE_FLAT_DEVICE_HIERARCHY", "COMPOSITE", 0);  // The older way needs this hierarchy.
}

Result<Watch> Watch::open(DeviceType type, const std::vector<std::string>& wanted) {
  choose_sysman_route();
  const auto found = OCLZE_TRY(ze::find_devices(type, VendorFilter::any));
  if (found.devices.empty()) return no_device_error("Level Zero", found.notes);
  const auto selected = OCLZE_TRY(select(found.devices, wanted));

  Watch watch;
  watch.notes_ = found.notes;
  std::vector<ze_driver_handle_t> drivers;
  for (std::size_t number = 0; number < found.devices.size(); ++number) {
    ze_driver_handle_t driver = ze::platform_of(found.devices[number]).value_or(nullptr);
    if (drivers.empty() || drivers.back() != driver) drivers.push_back(driver);
    if (!selected.contains(number)) continue;
    if (auto monitor = ze::create_monitor(found.devices[number])) {
      watch.devices_.push_back({number, drivers.size() - 1, *std::move(monitor)});
    } else {
      watch.notes_.push_back(
          fmt::format("device {} is left out: {}", number, monitor.error().message));
    }
  }
  if (watch.devices_.empty()) return no_device_error("Level Zero", watch.notes_);
  return watch;
}

Result<std::vector<Sample>> Watch::sample(ze::Detail detail) {
  std::vector<Sample> samples;
  for (Device& device : devices_) {
    auto snapshot = OCLZE_TRY(device.monitor.sample(detail));
    samples.push_back({device.number, device.driver, std::move(snapshot)});
  }
  return samples;
}

void Watch::drop(std::size_t number) {
  std::erase_if(devices_, [&](const Device& device) { return device.number == number; });
}

}  // namespace oclze::monitor
