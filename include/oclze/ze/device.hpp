#pragma once

#include <cstdint>

#include <oclze/device_info.hpp>
#include <oclze/result.hpp>
#include <oclze/ze/handle.hpp>

namespace oclze::ze {

/// Fails only if the driver cannot name the device. Any other refusal leaves that fact unknown.
OCLZE_API Result<DeviceInfo> device_info(ze_device_handle_t device);

/// From the EU count extension. If that is absent, zero or more than the topology allows, the
/// topology's product, as an estimate.
OCLZE_API Result<EuCount> eu_count(ze_device_handle_t device);

/// A context on the device's driver.
OCLZE_API Result<Context> create_context(ze_device_handle_t device);

/// The ordinal of the device's first queue group that can run kernels.
OCLZE_API Result<std::uint32_t> compute_ordinal(ze_device_handle_t device);

/// An asynchronous queue in that group.
OCLZE_API Result<Queue> create_queue(ze_context_handle_t context, ze_device_handle_t device);

}  // namespace oclze::ze
