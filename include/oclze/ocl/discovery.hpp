#pragma once

#include <cstddef>
#include <vector>

#include <oclze/discovery.hpp>
#include <oclze/ocl/handle.hpp>
#include <oclze/result.hpp>

namespace oclze::ocl {

/// Lists root devices, and compiles nothing. No loader, no platform or a failing platform is not an
/// error: the list is shorter, and has a note.
OCLZE_API Result<DeviceList<cl_device_id>> find_devices(DeviceType type = DeviceType::gpu,
                                                        VendorFilter vendor = VendorFilter::intel);

/// Succeeds if the device is in the context, has the type and passes the filter. Otherwise the
/// error says which of the three is not so.
OCLZE_API Result<void> check_device(cl_device_id device, cl_context context,
                                    DeviceType type = DeviceType::gpu,
                                    VendorFilter vendor = VendorFilter::intel);

OCLZE_API Result<cl_platform_id> platform_of(cl_device_id device);

/// The device that a sub-device was cut from, at any depth. A root device is its own.
OCLZE_API Result<cl_device_id> root_device(cl_device_id device);

/// The device's natural parts: a GPU's tiles, or a CPU's NUMA nodes. Empty if it has none.
OCLZE_API Result<std::vector<SubDevice>> sub_devices(cl_device_id device);

/// The position of the device's root in `find_devices` for its own type and this filter.
OCLZE_API Result<std::size_t> device_index(cl_device_id device,
                                           VendorFilter vendor = VendorFilter::intel);

}  // namespace oclze::ocl
