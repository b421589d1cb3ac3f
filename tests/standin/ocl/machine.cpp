// The stand-in's platforms and devices. OCL_STANDIN_PLATFORMS, if set, picks some by their keys.

#include <cstdlib>

#include "standin/ocl/objects.hpp"

namespace standin::ocl {
namespace {

constexpr cl_uint intel = 0x8086;

cl_platform_id new_platform(const char* name, const char* vendor, bool opencl_3 = true) {
  auto* platform = new _cl_platform_id{{dispatch_table(opencl_3)}};
  platform->facts.set_text(CL_PLATFORM_NAME, name);
  platform->facts.set_text(CL_PLATFORM_VENDOR, vendor);
  platform->facts.set_text(CL_PLATFORM_VERSION, opencl_3 ? "OpenCL 3.0 " : "OpenCL 1.2 ");
  platform->facts.set_text(CL_PLATFORM_EXTENSIONS, "cl_khr_icd");
  platform->facts.set_text(CL_PLATFORM_ICD_SUFFIX_KHR, "STANDIN");
  return platform;
}

cl_device_id add_device(cl_platform_id platform, const char* name, cl_device_type type,
                        cl_uint compute_units, cl_uint vendor_id = intel) {
  auto* device = platform->devices.emplace_back(new _cl_device_id{{platform->dispatch}, {}, name});
  device->facts.set(CL_DEVICE_PLATFORM, platform);
  device->facts.set(CL_DEVICE_PARENT_DEVICE, device->parent);
  device->facts.set(CL_DEVICE_TYPE, type);
  device->facts.set(CL_DEVICE_VENDOR_ID, vendor_id);
  device->facts.set(CL_DEVICE_MAX_COMPUTE_UNITS, compute_units);
  device->facts.set<cl_device_affinity_domain>(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 0);
  device->facts.set_text(CL_DEVICE_NAME, name);
  device->facts.set_text(CL_DRIVER_VERSION, "26.1.0");
  device->facts.set_text(CL_DEVICE_IL_VERSION, "SPIR-V_1.2 SPIR-V_1.10 SPIR-V_1.0");
  return device;
}

void set_topology(cl_device_id device, cl_uint slices, cl_uint subslices, cl_uint eus) {
  device->facts.set(CL_DEVICE_NUM_SLICES_INTEL, slices);
  device->facts.set(CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL, subslices);
  device->facts.set(CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL, eus);
}

cl_platform_id graphics() {
  cl_platform_id platform = new_platform("Stand-in Graphics", "Intel(R) Corporation");
  cl_device_id fused = add_device(platform, "fused", CL_DEVICE_TYPE_GPU, 56);
  set_topology(fused, 2, 4, 8);
  fused->facts.set(CL_DEVICE_PCI_BUS_INFO_KHR, cl_device_pci_bus_info_khr{0, 3, 0, 0});

  cl_device_id tiled = add_device(platform, "tiled", CL_DEVICE_TYPE_GPU, 128);
  set_topology(tiled, 2, 8, 8);
  tiled->tiles = 2;
  tiled->facts.set<cl_device_affinity_domain>(CL_DEVICE_PARTITION_AFFINITY_DOMAIN,
                                              CL_DEVICE_AFFINITY_DOMAIN_NUMA);

  add_device(platform, "guest\x1b[2J\xff", CL_DEVICE_TYPE_GPU, 4, 0x1002);
  return platform;
}

cl_platform_id with_one_device(cl_platform_id platform, const char* name, cl_device_type type) {
  add_device(platform, name, type, 24);
  return platform;
}

cl_platform_id broken(cl_platform_id platform) {
  platform->broken = true;
  return platform;
}

std::vector<cl_platform_id> chosen_platforms() {
  static const std::pair<const char*, cl_platform_id> all[] = {
      {"broken", broken(new_platform("Stand-in Broken", "Intel(R) Corporation"))},
      {"fpga", with_one_device(new_platform("Intel(R) FPGA Emulation Platform for OpenCL(TM)",
                                            "Intel(R) Corporation"),
                               "fpga", CL_DEVICE_TYPE_CPU)},
      {"portable", with_one_device(new_platform("Stand-in Portable", "The pocl project"),
                                   "pthread-Intel(R) Xeon(R)", CL_DEVICE_TYPE_CPU)},
      {"graphics", graphics()},
      {"cpu", with_one_device(new_platform("Stand-in CPU", "Intel(R) Corporation"), "cpu",
                              CL_DEVICE_TYPE_CPU)},
      {"old",
       with_one_device(new_platform("Stand-in 1.2", "Intel", false), "old", CL_DEVICE_TYPE_GPU)},
  };
  const char* keys = std::getenv("OCL_STANDIN_PLATFORMS");
  std::vector<cl_platform_id> chosen;
  for (const auto& [key, platform] : all) {
    if (keys == nullptr || std::strstr(keys, key) != nullptr) chosen.push_back(platform);
  }
  return chosen;
}

}  // namespace

const std::vector<cl_platform_id>& platforms() {
  static const auto chosen = chosen_platforms();
  return chosen;
}

}  // namespace standin::ocl
