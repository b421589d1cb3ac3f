// The same math library, through the C API.

#include <oclze/ocl.h>

unsigned count_eus(cl_device_id device) {
  uint32_t count = 0;
  oclze_ocl_eu_count(device, &count);
  return count;
}
