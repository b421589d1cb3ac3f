#include "inventory/inventory.hpp"

#include <fmt/core.h>

#include <oclze/ocl/device.hpp>
#include <oclze/ocl/discovery.hpp>
#include <oclze/ze/device.hpp>
#include <oclze/ze/discovery.hpp>

namespace oclze {
namespace {

using ocl::device_info;
using ocl::sub_devices;
using ze::device_info;
using ze::sub_devices;

template <class Device>
void add_device(Device device, std::vector<InventoryDevice>& siblings,
                std::vector<std::string>& notes) {
  auto info = device_info(device);
  if (!info) return notes.push_back("a device is left out: " + info.error().message);
  InventoryDevice entry{*std::move(info)};
  if (const auto parts = sub_devices(device)) {
    for (const auto& part : *parts) add_device<Device>(part, entry.sub_devices, notes);
  } else {
    notes.push_back(fmt::format("the sub-devices of '{}' are left out: {}", entry.info.name,
                                parts.error().message));
  }
  siblings.push_back(std::move(entry));
}

template <class Device>
void add_devices(const Result<DeviceList<Device>>& found, Inventory& inventory) {
  if (!found) return inventory.notes.push_back(found.error().message);
  inventory.notes.insert(inventory.notes.end(), found->notes.begin(), found->notes.end());
  for (Device device : found->devices) add_device(device, inventory.devices, inventory.notes);
}

/// Pairs OpenCL's devices, which come first, with Level Zero's, where each is the other's only
/// match.
void link_same_hardware(std::vector<InventoryDevice>& devices) {
  std::vector<DeviceInfo> opencl;
  std::vector<DeviceInfo> level_zero;
  for (const auto& device : devices) {
    (device.info.api == Api::opencl ? opencl : level_zero).push_back(device.info);
  }
  for (std::size_t i = 0; i < opencl.size(); ++i) {
    const auto twin = find_same_device(opencl[i], level_zero);
    if (!twin || find_same_device(level_zero[*twin], opencl) != i) continue;
    devices[i].same_as = opencl.size() + *twin;
    devices[opencl.size() + *twin].same_as = i;
  }
}

}  // namespace

Inventory take_inventory(std::optional<Api> only, VendorFilter vendor) {
  Inventory inventory;
  if (only != Api::level_zero) add_devices(ocl::find_devices(DeviceType::any, vendor), inventory);
  if (only != Api::opencl) add_devices(ze::find_devices(DeviceType::any, vendor), inventory);
  link_same_hardware(inventory.devices);
  return inventory;
}

}  // namespace oclze
