#include "system/simulation.hpp"

#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"
#include "system/icd.hpp"

namespace oclze::system {
namespace {

Result<Icd> intel_gpu_icd() {
  // The user's own choice comes first, so that a driver outside the system's folder can be used.
  for (const auto& icds : {selected_icds(), icds_in(vendors_folder())}) {
    for (const Icd& icd : icds) {
      if (icd.library && contains(*icd.library, "libigdrcl")) return icd;
    }
  }
  return make_error(ErrorKind::unsupported,
                    "simulating needs Intel's GPU driver, which is not listed in {}; on Debian and "
                    "Ubuntu, install intel-opencl-icd",
                    vendors_folder().native());
}

}  // namespace

std::string simulated_gpu_names() {
  std::vector<std::string> names;
  names.reserve(simulated_gpus.size());
  for (const auto& gpu : simulated_gpus) names.emplace_back(gpu.name);
  return join(names, ", ");
}

Result<SimulatedGpu> find_simulated_gpu(std::string_view name) {
  for (const auto& gpu : simulated_gpus) {
    if (to_lower(trim(name)) == gpu.name) return gpu;
  }
  return make_error(ErrorKind::invalid_argument, "unknown GPU '{}'; the known ones are {}",
                    printable(name), simulated_gpu_names());
}

Result<void> simulate(const SimulatedGpu& gpu) {
  const Icd icd = OCLZE_TRY(intel_gpu_icd());
  // The first is for the ocl-icd loader. Khronos's then finds no folder, and takes the second.
  setenv("OCL_ICD_VENDORS", icd.library->c_str(), 1);
  setenv("OCL_ICD_FILENAMES", icd.library->c_str(), 1);
  for (const auto& [name, value] : simulation_keys(gpu)) {
    setenv(name, value, 1);
    unsetenv(fmt::format("NEO_{}", name).c_str());  // New drivers would prefer that spelling.
  }
  return {};
}

Result<void> check_simulation(const SimulatedGpu& gpu, const Inventory& inventory) {
  const DeviceInfo* device = inventory.devices.empty() ? nullptr : &inventory.devices[0].info;
  if (device != nullptr && device->architecture == gpu.architecture) return {};
  const std::string version = device != nullptr ? " " + device->driver_version.value_or("") : "";
  return make_error(ErrorKind::unsupported,
                    "Intel's GPU driver{} cannot simulate {}: driver 22.43 has skl, tgllp, dg2 and "
                    "pvc, and driver 26.27 has all but skl",
                    version, gpu.name);
}

}  // namespace oclze::system
