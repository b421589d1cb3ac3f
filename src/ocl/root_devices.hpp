#pragma once

#include "ocl/device.hpp"

namespace oclze::ocl {

/// What timing needs to know about a device, and its sub-devices.
struct RootDevice {
  cl_device_id handle;
  DeviceTraits traits;
  bool simulated;
};

/// Gives the facts of the device's root. The driver is asked once for each root, since those live
/// as long as the process, unlike sub-devices, whose handles may be reused.
Result<const RootDevice*> known_root(const Dispatch& cl, cl_device_id device);

}  // namespace oclze::ocl
