#pragma once

#include <iterator>
#include <sstream>

#include <oclze/oclze.hpp>

#include "system/simulation.hpp"
#include "tools/inspect/fixture.hpp"

namespace oclze::test {

/// Builds with Intel's driver, for the GPU and the format of binary that the parameter names.
class OnEachGpu : public Inspect, public testing::WithParamInterface<std::string> {
 protected:
  /// Builds a source, and gives the folder of its dump. The compiler's listings go to "listings".
  fs::path build(const fs::path& source, const std::string& options) {
    if (GetParam().ends_with("_zebin")) sandbox.set("IGC_EnableZEBinary", "1");
    sandbox.set("IGC_ShaderDumpEnable", "1");
    sandbox.set("IGC_DumpToCustomDir", fs::absolute("listings"));
    fs::remove_all("dump");
    const Outcome built = run_forked([&] {
      must(system::simulate(must(system::find_simulated_gpu(gpu))));
      must(configure_dump({.enabled = true, .directory = "dump"}));
      cl_device_id device = must(ocl::find_devices()).devices.at(0);
      const ocl::Context context = must(ocl::create_context(device));
      return ocl::build_from_source(context, device, read(source), options) ? 0 : 1;
    });
    EXPECT_EQ(built.status, 0) << built.out << built.err;
    sandbox.set("IGC_ShaderDumpEnable", "0");
    return only_entry("dump/builds");
  }

  /// The compiler also lists the tries that it gave up, so the right one is found by its code.
  static std::string listing_of(const fs::path& isa_file, std::size_t code_bytes) {
    // The driver patches addresses into the start.
    const std::string end = read(isa_file).substr(code_bytes / 2, code_bytes / 2);
    for (const auto& entry : fs::directory_iterator("listings")) {
      fs::path path = entry.path();
      if (path.extension() == ".dat" && read(path).find(end) != std::string::npos)
        return read(path.replace_extension(".asm"));
    }
    throw std::runtime_error("no listing has the code of " + isa_file.native());
  }

  /// Is enough for the kernel "juggler" to spill.
  std::string spilling_options() const { return gpu == "ptl" ? "-DLIVE=150" : "-DLIVE=80"; }

  const std::string gpu = GetParam().substr(0, GetParam().find('_'));
};

/// scripts/test-new-intel-driver names its own.
inline std::vector<std::string> configurations() {
  const char* named = std::getenv("INSPECT_TEST_GPUS");
  std::istringstream words(named != nullptr ? named
                                            : "skl tgllp dg2 pvc tgllp_zebin dg2_zebin pvc_zebin");
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace oclze::test
