#include <cstdio>

#include <oclze/oclze.hpp>

int main() {
  const auto found = oclze::ocl::find_devices(oclze::DeviceType::any, oclze::VendorFilter::any);
  if (!found) return 1;
  for (cl_device_id device : found->devices) {
    if (const auto info = oclze::ocl::device_info(device)) std::puts(info->platform.c_str());
  }
}
