#pragma once

#include <oclze/snapshot.hpp>

#include "ze/sysman/query.hpp"

namespace oclze::ze::sysman {

Board board(Query& query, zes_device_handle_t card);

/// Without the current speed.
PciLink pci_link(Query& query, zes_device_handle_t card);
PciSpeed current_pci_speed(Query& query, zes_device_handle_t card);

}  // namespace oclze::ze::sysman
