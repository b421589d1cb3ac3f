#pragma once

#include <vector>

#include <oclze/ze/device.hpp>

#include "ze/loader.hpp"

namespace oclze::ze {

Result<DeviceInfo> device_info(const Dispatch& ze, ze_device_handle_t device);

/// Adds the facts that choose a GEMM to the others.
void add_gemm_facts(const Dispatch& ze, ze_device_handle_t device,
                    const ze_device_properties_t& properties, DeviceInfo& known);

/// For each queue group, by ordinal, whether it can run kernels.
Result<std::vector<bool>> compute_groups(const Dispatch& ze, ze_device_handle_t device);

}  // namespace oclze::ze
