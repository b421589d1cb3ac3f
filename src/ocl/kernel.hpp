#pragma once

#include <oclze/ocl/kernel.hpp>

#include "ocl/device.hpp"

namespace oclze::ocl {

Result<std::vector<std::string>> kernel_names(const Dispatch& cl, cl_program program);

/// Whatever the driver refuses to say stays unknown.
KernelResources resources_of(const Dispatch& cl, cl_kernel kernel, cl_device_id device,
                             const DeviceTraits& traits);

}  // namespace oclze::ocl
