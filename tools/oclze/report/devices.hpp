#pragma once

#include <string>

#include "inventory/inventory.hpp"

namespace oclze::report {

/// Gives a table with a row for each device and sub-device.
std::string devices_table(const Inventory& inventory);

/// Gives a block for each device and sub-device, with every fact.
std::string devices_details(const Inventory& inventory);

/// Gives every fact and the notes as JSON.
std::string devices_json(const Inventory& inventory);

}  // namespace oclze::report
