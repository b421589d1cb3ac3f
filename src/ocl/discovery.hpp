#pragma once

#include <oclze/ocl/discovery.hpp>

#include "device/selection.hpp"
#include "ocl/loader.hpp"

namespace oclze::ocl {

Result<std::vector<cl_platform_id>> list_platforms(const Dispatch& cl);

Result<DeviceIdentity> identify(const Dispatch& cl, cl_device_id device);

/// The device, then its parent, and so on up to its root.
Result<std::vector<cl_device_id>> lineage_of(const Dispatch& cl, cl_device_id device);

Result<cl_device_id> root_device(const Dispatch& cl, cl_device_id device);

}  // namespace oclze::ocl
