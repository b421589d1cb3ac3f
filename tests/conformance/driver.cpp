#include "conformance/driver.hpp"

#include <algorithm>

#include "system/simulated_gpus.hpp"

namespace oclze::test {
namespace {

Driver simulated(const std::string& name, std::uint32_t eus, const char* iga_platform) {
  const auto& gpu = *std::ranges::find(system::simulated_gpus, name, &system::SimulatedGpu::name);
  Driver result{.name = name,
                .environment = system::simulation_keys(gpu),
                .executes = false,
                .roots = 1,
                .tiles = 0,
                .architecture = gpu.architecture,
                .eus = eus,
                .iga_platform = iga_platform};
  result.environment.emplace_back("OCL_ICD_VENDORS", "intel.icd");
  return result;
}

Driver pair_with_zebin(Driver gpu) {
  gpu.name += "-zebin-pair";
  gpu.environment.emplace_back("IGC_EnableZEBinary", "1");
  gpu.environment.emplace_back("CreateMultipleRootDevices", "2");
  gpu.roots = 2;
  return gpu;
}

Driver with_two_tiles(Driver gpu) {
  gpu.name += "-tiles";
  gpu.environment.emplace_back("CreateMultipleSubDevices", "2");
  gpu.environment.emplace_back("ZE_FLAT_DEVICE_HIERARCHY", "COMPOSITE");
  gpu.tiles = 2;
  gpu.eus *= 2;
  return gpu;
}

Driver with_source_on_ze(Driver gpu) {
  gpu.name += "-source";
  gpu.ze_takes_source = true;
  return gpu;
}

Driver pocl(const char* name, const char* devices, std::size_t roots) {
  return {.name = name,
          .environment = {{"OCL_ICD_VENDORS", "pocl.icd"}, {"POCL_DEVICES", devices}},
          .type = DeviceType::cpu,
          .intel = false,
          .takes_spirv = false,
          .roots = roots,
          .tiles = 0};
}

}  // namespace

const std::vector<Driver>& known_drivers() {
  static const std::vector<Driver> all{
      pocl("pocl", "pthread", 1),
      pocl("pocl-pair", "pthread pthread", 2),
      {.name = "intel-cpu", .type = DeviceType::cpu, .roots = 1},
      {.name = "intel-gpu", .environment = {{"OCL_ICD_VENDORS", "intel.icd"}}},
      {.name = "nvidia",
       .environment = {{"OCL_ICD_VENDORS", "libnvidia-opencl.so.1"},
                       {"OCL_ICD_FILENAMES", "libnvidia-opencl.so.1"}},
       .intel = false,
       .takes_spirv = false,
       .tiles = 0},
      simulated("skl", 24, "9"),
      simulated("tgllp", 96, "12p1"),
      simulated("dg2", 512, "12p71"),
      pair_with_zebin(simulated("dg2", 512, "12p71")),
      with_two_tiles(simulated("pvc", 512, "12p72")),
      simulated("mtl", 128, "12p71"),
      simulated("bmg", 160, "2"),
      with_source_on_ze(simulated("bmg", 160, "2")),
      simulated("lnl", 64, "2"),
      simulated("ptl", 96, "3"),
  };
  return all;
}

Driver& driver() {
  static Driver chosen;
  return chosen;
}

}  // namespace oclze::test
