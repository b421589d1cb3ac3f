// One suite for every driver:  conformance_tests DRIVER [GoogleTest's flags]

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <gtest/gtest.h>

#include "conformance/driver.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

/// A test whose name starts with "On..._" needs something of the driver. Those that do not apply
/// are left out here, aloud, so that no test has to skip.
std::string inapplicable_tests() {
  const Driver& tested = driver();
  const std::pair<const char*, bool> needs[] = {
      {"OnRealDevice", tested.executes},
      {"OnSimulatedGpu", !tested.executes},
      {"OnIntelGpu", tested.intel_gpu()},
      {"OnOtherDevice", !tested.intel_gpu()},
      {"OnSpirvDevice", tested.takes_spirv},
      {"OnSourceOnlyDevice", !tested.takes_spirv},
      {"OnTwoDevices", tested.roots == 2U},
      {"OnCpu", tested.type == DeviceType::cpu},
      {"OnValidatingLoader", !tested.ze_takes_source},
  };
  std::string patterns = tested.intel_gpu() ? "" : "Ze*:*/Ze.*";  // Only those have Level Zero.
  for (const auto& [prefix, met] : needs) {
    if (!met) patterns += std::string(patterns.empty() ? "" : ":") + "*." + prefix + "_*";
  }
  return patterns + (tested.ze_takes_source ? "" : ":*/Ze.OnSourceApi_*");
}

int run_suite(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const auto& drivers = known_drivers();
  const auto found = std::ranges::find(drivers, argc == 2 ? argv[1] : "", &Driver::name);
  if (found == drivers.end()) {
    std::fputs("Name one of these drivers:", stderr);
    for (const Driver& known : drivers) std::fprintf(stderr, " %s", known.name.c_str());
    std::fputs("\n", stderr);
    return 2;
  }
  driver() = *found;

  Sandbox sandbox;
  for (const auto& [name, value] : found->environment) sandbox.set(name, value);
  sandbox.set("ZE_ENABLE_VALIDATION_LAYER", found->ze_takes_source ? "0" : "1");
  sandbox.set("ZE_ENABLE_PARAMETER_VALIDATION", "1");
  sandbox.set("POCL_CACHE_DIR", sandbox.folder() / "pocl");

  const std::string filter = GTEST_FLAG_GET(filter);
  GTEST_FLAG_SET(
      filter, filter + (filter.find('-') == std::string::npos ? "-" : ":") + inapplicable_tests());
  return RUN_ALL_TESTS();
}

}  // namespace
}  // namespace oclze::test

int main(int argc, char** argv) try {
  return oclze::test::run_suite(argc, argv);
} catch (const std::exception& exception) {
  std::fprintf(stderr, "%s\n", exception.what());
  return 1;
}
