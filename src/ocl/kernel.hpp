#pragma once

#include <oclze/ocl/kernel.hpp>

#include "ocl/device.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl {

Result<std::vector<std::string>> kernel_names(const Dispatch& cl, cl_program program);

Result<std::vector<ArgumentInfo>> kernel_arguments(const Dispatch& cl, cl_kernel kernel);

/// Hands a new kernel to a caller of the library.
Kernel hand_out(Owned<cl_kernel> kernel);

/// Gives the name for a launch that is recorded whatever the driver says. It lies in `buffer`,
/// whose reuse saves an allocation and asking for the size.
std::string_view name_or_unnamed(const Dispatch& cl, cl_kernel kernel, std::string& buffer);

/// Gives null if the driver refuses.
cl_program program_of(const Dispatch& cl, cl_kernel kernel);
/// Gives the local memory of a work-group, with the arguments that are set now.
std::optional<std::uint64_t> local_bytes_of(const Dispatch& cl, cl_kernel kernel,
                                            cl_device_id device);

/// Whatever the driver refuses to say stays unknown.
KernelResources resources_of(const Dispatch& cl, cl_kernel kernel, cl_device_id device,
                             const DeviceTraits& traits);

}  // namespace oclze::ocl
