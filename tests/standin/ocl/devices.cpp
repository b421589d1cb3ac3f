#include <algorithm>

#include "standin/ocl/objects.hpp"

namespace standin::ocl {
namespace {

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t capacity,
                         void* value, size_t* size) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  return platform->facts.answer(name, capacity, value, size);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                      cl_device_id* list, cl_uint* count) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  if (platform->broken) return CL_OUT_OF_HOST_MEMORY;
  if ((list != nullptr) != (capacity > 0)) return CL_INVALID_VALUE;
  auto devices = platform->devices;
  std::erase_if(devices, [&](cl_device_id device) {
    cl_device_type own = 0;
    device->facts.answer(CL_DEVICE_TYPE, sizeof own, &own, nullptr);
    return (own & type) == 0;
  });
  if (count != nullptr) *count = static_cast<cl_uint>(devices.size());
  std::copy_n(devices.begin(), std::min<size_t>(capacity, devices.size()), list);
  return devices.empty() ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t capacity, void* value,
                       size_t* size) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  return device->facts.answer(name, capacity, value, size);
}

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property* properties,
                          cl_uint capacity, cl_device_id* list, cl_uint* count) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  if (device->tiles == 0 || properties[0] != CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN ||
      (list != nullptr && capacity < device->tiles)) {
    return CL_INVALID_VALUE;
  }
  if (count != nullptr) *count = device->tiles;
  for (cl_uint i = 0; list != nullptr && i < device->tiles; ++i) {
    auto* tile = new _cl_device_id{{device->dispatch}, device->facts, device->name, device};
    tile->facts.set(CL_DEVICE_PARENT_DEVICE, device);
    tile->facts.set<cl_uint>(CL_DEVICE_NUM_SLICES_INTEL, 1);
    tile->facts.set<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS, 64);
    tile->facts.set<cl_device_affinity_domain>(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 0);
    list[i] = created(tile, nullptr);
  }
  return CL_SUCCESS;
}

cl_int clReleaseDevice(cl_device_id device) {
  return device->parent != nullptr ? release(device) : CL_SUCCESS;
}

cl_context clCreateContext(const cl_context_properties* /*properties*/, cl_uint count,
                           const cl_device_id* devices,
                           void (* /*notify*/)(const char*, const void*, size_t, void*),
                           void* /*user_data*/, cl_int* status) {
  STANDIN_ENTER(refuse(status));
  return created(new _cl_context{{devices[0]->dispatch}, {devices, devices + count}}, status);
}

cl_int clGetContextInfo(cl_context context, cl_context_info name, size_t capacity, void* value,
                        size_t* size) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  Facts facts;
  facts.set(CL_CONTEXT_DEVICES, context->devices);
  return facts.answer(name, capacity, value, size);
}

}  // namespace

void add_device_functions(cl_icd_dispatch& table) {
  table.clGetPlatformInfo = clGetPlatformInfo;
  table.clGetDeviceIDs = clGetDeviceIDs;
  table.clGetDeviceInfo = clGetDeviceInfo;
  table.clCreateSubDevices = clCreateSubDevices;
  table.clReleaseDevice = clReleaseDevice;
  table.clCreateContext = clCreateContext;
  table.clGetContextInfo = clGetContextInfo;
  table.clReleaseContext = release;
}

}  // namespace standin::ocl
