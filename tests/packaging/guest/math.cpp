// A math library that links oclze only to count EUs.

#include <oclze/ocl.hpp>

extern "C" unsigned count_eus(cl_device_id device) {
  const auto eus = oclze::ocl::eu_count(device);
  return eus ? eus->count : 0;
}
