#pragma once

#include <string>

#include "inventory/inventory.hpp"

namespace oclze::report {

/// A row a device and sub-device.
std::string devices_table(const Inventory& inventory);

/// A block a device and sub-device, with every fact.
std::string devices_details(const Inventory& inventory);

/// Every fact, and the notes.
std::string devices_json(const Inventory& inventory);

}  // namespace oclze::report
