#pragma once

#include <vector>

#include <oclze/snapshot.hpp>

#include "ze/sysman/query.hpp"

namespace oclze::ze::sysman {

Reading<std::vector<DeviceProcess>> processes(Query& query, zes_device_handle_t card);

}  // namespace oclze::ze::sysman
