#pragma once

#include <oclze/device_info.hpp>
#include <oclze/ocl/handle.hpp>
#include <oclze/result.hpp>

namespace oclze::ocl {

/// Fails only if the driver cannot name the device. Any other refusal leaves that fact unknown.
OCLZE_API Result<DeviceInfo> device_info(cl_device_id device);

/// On an Intel GPU, the smaller of its topology and its compute units. Elsewhere, or where Intel's
/// queries fail, the compute units.
OCLZE_API Result<EuCount> eu_count(cl_device_id device);

/// A context for this one device.
OCLZE_API Result<Context> create_context(cl_device_id device);

/// A queue on any version of OpenCL. By default it is in order, and can be profiled.
OCLZE_API Result<Queue> create_queue(
    cl_context context, cl_device_id device,
    cl_command_queue_properties properties = CL_QUEUE_PROFILING_ENABLE);

}  // namespace oclze::ocl
