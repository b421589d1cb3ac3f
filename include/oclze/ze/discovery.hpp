#pragma once

#include <cstddef>
#include <vector>

#include <oclze/discovery.hpp>
#include <oclze/result.hpp>
#include <oclze/ze/handle.hpp>

namespace oclze::ze {

/// Lists the devices that the drivers list: whole GPUs, or with a flat hierarchy their tiles. No
/// loader, no driver or a failing driver is not an error: the list is shorter, and has a note.
///
/// The first call that needs it initialises Level Zero. The host may do so too, before or after.
OCLZE_API Result<DeviceList<ze_device_handle_t>> find_devices(
    DeviceType type = DeviceType::gpu, VendorFilter vendor = VendorFilter::intel);

/// Succeeds if the device has the type and passes the filter. Unlike its OpenCL twin it takes no
/// context, since Level Zero cannot say which devices one has.
OCLZE_API Result<void> check_device(ze_device_handle_t device, DeviceType type = DeviceType::gpu,
                                    VendorFilter vendor = VendorFilter::intel);

/// The device's driver.
OCLZE_API Result<ze_driver_handle_t> platform_of(ze_device_handle_t device);

/// The listed device that a sub-device is part of, at any depth. A listed device is its own.
OCLZE_API Result<ze_device_handle_t> root_device(ze_device_handle_t device);

/// A GPU's tiles. They need no release.
OCLZE_API Result<std::vector<ze_device_handle_t>> sub_devices(ze_device_handle_t device);

/// The position of the device's root in `find_devices` for its own type and this filter.
OCLZE_API Result<std::size_t> device_index(ze_device_handle_t device,
                                           VendorFilter vendor = VendorFilter::intel);

}  // namespace oclze::ze
