#include <dlfcn.h>

#include <cstdlib>

#include <oclze/ocl/discovery.hpp>

#include "base/settings.hpp"
#include "base/shared_library.hpp"
#include "base/text.hpp"
#include "doctor/checks.hpp"
#include "doctor/listing.hpp"
#include "ocl/status.hpp"
#include "system/child_process.hpp"
#include "system/icd.hpp"
#include "system/layer_path.hpp"
#include "system/loaders.hpp"

namespace oclze::doctor {
namespace {

using system::run_isolated;

/// Opens a driver as the loader would, and counts its devices.
Result<std::string> count_devices_of(const std::string& library_name) {
  const auto library = OCLZE_TRY(SharedLibrary::open(library_name));
  const auto address_of = library.find<void* (*)(const char*)>("clGetExtensionFunctionAddress");
  const auto get_platforms = reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(
      address_of != nullptr ? address_of("clIcdGetPlatformIDsKHR") : nullptr);
  if (get_platforms == nullptr) {
    return make_error(ErrorKind::driver, "it is no OpenCL driver: it lacks clIcdGetPlatformIDsKHR");
  }

  cl_uint platform_count = 0;
  const cl_int status = get_platforms(0, nullptr, &platform_count);
  // Intel's GPU driver gives CL_OUT_OF_HOST_MEMORY when it finds no hardware.
  if (status == CL_PLATFORM_NOT_FOUND_KHR || status == CL_OUT_OF_HOST_MEMORY) return "0";
  OCLZE_TRY(ocl::check("clIcdGetPlatformIDsKHR", status));
  std::vector<cl_platform_id> platforms(platform_count);
  if (platform_count > 0) get_platforms(platform_count, platforms.data(), nullptr);

  cl_uint total = 0;
  for (cl_platform_id platform : platforms) {
    // Every object of an installable driver starts with a pointer to its functions.
    const ocl::Dispatch& cl = **reinterpret_cast<const ocl::Dispatch* const*>(platform);
    cl_uint count = 0;
    const cl_int listed = cl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (listed != CL_DEVICE_NOT_FOUND) OCLZE_TRY(ocl::check("clGetDeviceIDs", listed));
    total += count;
  }
  return std::to_string(total);
}

std::string advice_for(const std::string& library, const std::string& failure) {
  if (library != trim(without_byte_order_mark(library))) {
    return "The loader takes the file's text as it is. Save it as one line with a Unix line "
           "ending, no spaces around it and no byte-order mark.";
  }
  if (contains(failure, "GLIBCXX") || contains(failure, "CXXABI")) {
    return "It needs a newer libstdc++ than the system's: put one first on LD_LIBRARY_PATH.";
  }
  return "Reinstall that driver, or remove the entry.";
}

Finding check_icd(const system::Icd& icd) {
  if (!icd.library) {
    return {Verdict::problem, fmt::format("{}: {}", icd.origin, icd.library.error().message)};
  }
  const std::string subject = fmt::format("{} ({})", icd.origin, *icd.library);
  const auto devices = run_isolated([&] { return count_devices_of(*icd.library); });
  if (!devices) {
    const std::string& failure = devices.error().message;
    return {Verdict::problem, subject + " fails: " + failure, advice_for(*icd.library, failure)};
  }
  if (*devices == "0") {
    return {Verdict::note, subject + " loads, but finds no device of its own",
            contains(*icd.library, "libpocl")
                ? "PoCL has none if it cannot write its cache. Set POCL_CACHE_DIR to a folder."
                : ""};
  }
  return {Verdict::ok, fmt::format("{} loads; devices: {}", subject, *devices)};
}

void check_drivers(Findings& findings) {
  for (const char* name : {"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH", "OCL_ICD_FILENAMES"}) {
    if (const auto value = read_environment(name)) {
      findings.push_back({Verdict::note, fmt::format("{}={} chooses the drivers", name, *value)});
    }
  }
  const auto icds = system::selected_icds();
  if (icds.empty()) {
    findings.push_back({Verdict::problem, "no driver is listed: there is no .icd file",
                        "On Debian and Ubuntu, install intel-opencl-icd for Intel GPUs or "
                        "pocl-opencl-icd for CPUs."});
  }
  for (const auto& icd : icds) findings.push_back(check_icd(icd));
  if (const auto library = unlisted_driver()) {
    findings.push_back(
        {Verdict::problem, *library + " is installed, but no .icd file names it",
         fmt::format("Write that name into {}. Without root, set OCL_ICD_VENDORS={}.",
                     (system::vendors_folder() / "nvidia.icd").native(), *library)});
  }
}

Finding check_layers(const fs::path& loader) {
  const auto layer = system::layer_path("liboclze_empty_layer.so");
  if (!layer) return {Verdict::problem, "`oclze run` cannot record: " + layer.error().message};
  const auto loaded = run_isolated([&]() -> Result<std::string> {
    setenv("OPENCL_LAYERS", layer->c_str(), 1);
    OCLZE_TRY(count_listed(ocl::find_devices));
    return dlopen(layer->c_str(), RTLD_LAZY | RTLD_NOLOAD) != nullptr ? "yes" : "no";
  });
  if (!loaded)
    return {Verdict::problem, "with a layer, the loader fails: " + loaded.error().message};
  if (*loaded == "yes") return {Verdict::ok, "the loader honours OPENCL_LAYERS"};
  if (const auto other = system::loader_with_layers(); other && !system::knows_layers(loader)) {
    return {Verdict::note,
            "the loader ignores OPENCL_LAYERS, so `oclze run` gives programs " + other->native()};
  }
  return {Verdict::problem,
          "the loader ignores OPENCL_LAYERS, so no layer can see a program's calls",
          "The CUDA toolkit's loader does that. Put the folder of ocl-icd 2.3 or later first on "
          "LD_LIBRARY_PATH."};
}

}  // namespace

// NVIDIA's container runtime brings the driver, but not the file that names it.
std::optional<std::string> unlisted_driver() {
  const std::string library = "libnvidia-opencl.so.1";
  for (const auto& icd : system::selected_icds()) {
    if (contains(icd.library.value_or(""), "libnvidia-opencl")) return std::nullopt;
  }
  return run_isolated([&] { return count_devices_of(library); }) ? std::optional(library)
                                                                 : std::nullopt;
}

Findings check_opencl() {
  const auto loader = run_isolated([] { return path_of(ocl::loader()); });
  Findings findings{loader ? Finding{Verdict::ok, "the loader is " + *loader}
                           : Finding{Verdict::problem, loader.error().message,
                                     "On Debian and Ubuntu, install ocl-icd-libopencl1."}};
  check_drivers(findings);
  if (!loader) return findings;

  const auto listed = run_isolated([] { return count_listed(ocl::find_devices); });
  if (listed) {
    findings.push_back({Verdict::ok, "devices that the loader lists: " + *listed});
    findings.push_back(check_layers(*loader));  // A loader with no driver never looks at layers.
  } else {
    findings.push_back({Verdict::problem, "the loader lists no device: " + listed.error().message});
  }
  return findings;
}

}  // namespace oclze::doctor
