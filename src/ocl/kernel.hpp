#pragma once

#include <oclze/ocl/kernel.hpp>

#include "ocl/device.hpp"

namespace oclze::ocl {

Result<std::vector<std::string>> kernel_names(const Dispatch& cl, cl_program program);

/// For a launch that is recorded whatever the driver says.
std::string name_or_unnamed(const Dispatch& cl, cl_kernel kernel);

/// Whatever the driver refuses to say stays unknown.
KernelResources resources_of(const Dispatch& cl, cl_kernel kernel, cl_device_id device,
                             const DeviceTraits& traits);

}  // namespace oclze::ocl
