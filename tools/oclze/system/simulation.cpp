#include "system/simulation.hpp"

#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"
#include "inventory/inventory.hpp"
#include "system/child_process.hpp"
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

/// A driver that does not know a GPU gives no device, or silently another one. This asks OpenCL,
/// since old drivers do not name the architecture through Level Zero.
Result<std::string> check_architecture(const SimulatedGpu& gpu) {
  const auto devices = take_inventory(Api::opencl, VendorFilter::intel).devices;
  if (!devices.empty() && devices[0].info.architecture == gpu.architecture) return "";
  return make_error(
      ErrorKind::unsupported,
      "the installed Intel driver cannot simulate {}: driver 22.43 has skl, tgllp, dg2 "
      "and pvc, and driver 26.27 has all but skl",
      gpu.name);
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
  // ocl-icd reads the first variable. Khronos's loader finds no folder there, and reads the second.
  setenv("OCL_ICD_VENDORS", icd.library->c_str(), 1);
  setenv("OCL_ICD_FILENAMES", icd.library->c_str(), 1);
  for (const auto& [name, value] : simulation_keys(gpu)) {
    setenv(name, value, 1);
    unsetenv(fmt::format("NEO_{}", name).c_str());  // New drivers would prefer that spelling.
  }
  OCLZE_TRY(run_isolated([&] { return check_architecture(gpu); }));
  return {};
}

}  // namespace oclze::system
