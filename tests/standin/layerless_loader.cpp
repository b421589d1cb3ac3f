// Just enough of an OpenCL loader to list the stand-in's devices. Like the CUDA toolkit's, it knows
// nothing of layers.

#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>

namespace {

const cl_icd_dispatch& table_of(void* object) { return **static_cast<cl_icd_dispatch**>(object); }

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id* list, cl_uint* count) {
  void* function = clGetExtensionFunctionAddress("clIcdGetPlatformIDsKHR");
  return reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(function)(capacity, list, count);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t capacity,
                         void* value, size_t* size) {
  return table_of(platform).clGetPlatformInfo(platform, name, capacity, value, size);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                      cl_device_id* list, cl_uint* count) {
  return table_of(platform).clGetDeviceIDs(platform, type, capacity, list, count);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t capacity, void* value,
                       size_t* size) {
  return table_of(device).clGetDeviceInfo(device, name, capacity, value, size);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
