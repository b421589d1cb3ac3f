// Succeeds if the math library counts as many EUs as the driver has compute units.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

extern "C" unsigned count_eus(cl_device_id device);

int main() {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_uint units = 0;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, nullptr);
  return units > 0 && count_eus(device) == units ? 0 : 1;
}
