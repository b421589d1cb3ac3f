#pragma once

#include <oclze/ze/discovery.hpp>

#include "device/selection.hpp"
#include "ze/loader.hpp"

namespace oclze::ze {

Result<ze_device_properties_t> properties_of(const Dispatch& ze, ze_device_handle_t device,
                                             void* extension = nullptr);

DeviceIdentity identity_of(const ze_device_properties_t& properties);

Result<std::vector<ze_device_handle_t>> sub_devices(const Dispatch& ze, ze_device_handle_t device);

struct Location {
  ze_driver_handle_t driver;
  ze_device_handle_t root;
};

/// Searches every driver, as a device does not know its own.
Result<Location> locate(const Dispatch& ze, ze_device_handle_t device);

}  // namespace oclze::ze
