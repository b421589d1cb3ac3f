#include <oclze/ze/discovery.hpp>

#include "base/settings.hpp"
#include "base/shared_library.hpp"
#include "base/text.hpp"
#include "doctor/checks.hpp"
#include "doctor/listing.hpp"
#include "system/child_process.hpp"
#include "ze/loader.hpp"

namespace oclze::doctor {
namespace {

/// Tries to open a driver's library. The loader has a built-in list of such libraries, and says
/// nothing when one fails to load.
Finding check_driver(const std::string& library) {
  const auto opened = system::run_isolated(
      [&]() -> Result<std::string> { return OCLZE_TRY(SharedLibrary::open(library)).path(); });
  if (opened) return {Verdict::ok, *opened + " loads"};
  return {Verdict::note, fmt::format("{} does not load: {}", library, opened.error().message),
          "Intel's GPU driver is in intel-opencl-icd on Debian 12, and in libze-intel-gpu1 later."};
}

}  // namespace

Findings check_level_zero() {
  // Failures here are notes and not problems, since most machines have no use for Level Zero.
  const auto loader = system::run_isolated([] { return path_of(ze::loader()); });
  if (!loader)
    return {{Verdict::note, loader.error().message, "On Debian and Ubuntu, install libze1."}};

  Findings findings{{Verdict::ok, "the loader is " + *loader}};
  for (const char* name :
       {"ZE_ENABLE_ALT_DRIVERS", "ZE_AFFINITY_MASK", "ZE_FLAT_DEVICE_HIERARCHY"}) {
    if (const auto value = read_environment(name)) {
      findings.push_back({Verdict::note, fmt::format("{}={} chooses the devices", name, *value)});
    }
  }
  const auto drivers = read_environment("ZE_ENABLE_ALT_DRIVERS").value_or("libze_intel_gpu.so.1");
  for (const auto& library : split(drivers, ",")) findings.push_back(check_driver(library));

  const auto listed = system::run_isolated([] { return count_listed(ze::find_devices); });
  findings.push_back(listed ? Finding{Verdict::ok, "devices that the loader lists: " + *listed}
                            : Finding{Verdict::note, listed.error().message});
  return findings;
}

}  // namespace oclze::doctor
