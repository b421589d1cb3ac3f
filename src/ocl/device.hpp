#pragma once

#include <oclze/ocl/device.hpp>

#include "device/selection.hpp"
#include "ocl/platform.hpp"

namespace oclze::ocl {

Result<DeviceInfo> device_info(const Dispatch& cl, cl_device_id device);

/// Adds the facts that choose a GEMM to the others.
void add_gemm_facts(const Dispatch& cl, cl_device_id device, DeviceInfo& known);

/// The few facts that decide what else a device may be asked.
struct DeviceTraits {
  DeviceIdentity identity;
  Platform platform;
  /// NVIDIA has no sub-group query; all its kernels run at the width of a warp.
  std::optional<std::uint32_t> warp_size;
  /// From the core or from an extension; null if there is neither.
  decltype(Dispatch::clGetKernelSubGroupInfo) sub_group_info = nullptr;
};

Result<DeviceTraits> device_traits(const Dispatch& cl, cl_device_id device);

}  // namespace oclze::ocl
