#pragma once

#include <vector>

#include <oclze/ze/device.hpp>

#include "ze/loader.hpp"

namespace oclze::ze {

Result<DeviceInfo> device_info(const Dispatch& ze, ze_device_handle_t device);

/// For each queue group, by ordinal, whether it can run kernels.
Result<std::vector<bool>> compute_groups(const Dispatch& ze, ze_device_handle_t device);

}  // namespace oclze::ze
