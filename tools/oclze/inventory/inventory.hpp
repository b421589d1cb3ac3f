#pragma once

#include <optional>
#include <string>
#include <vector>

#include <oclze/device_info.hpp>

namespace oclze {

struct InventoryDevice {
  DeviceInfo info;
  std::vector<InventoryDevice> sub_devices;
  /// For a root device, the position of the same hardware under the other API.
  std::optional<std::size_t> same_as;
};

/// Every device that the machine shows, and why any are missing.
struct Inventory {
  std::vector<InventoryDevice> devices;
  std::vector<std::string> notes;
};

/// Loads only the API that is asked for.
Inventory take_inventory(std::optional<Api> only, VendorFilter vendor);

}  // namespace oclze
