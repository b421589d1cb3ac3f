#include <algorithm>
#include <iterator>
#include <sstream>

#include <oclze/oclze.hpp>

#include "system/simulation.hpp"
#include "tools/inspect/fixture.hpp"

namespace oclze::test {
namespace {

/// What oclze reads from a binary alone, against what the driver that made it answered.
class AgreesWithDriver : public Inspect, public testing::WithParamInterface<std::string> {};

/// scripts/test-new-intel-driver names its own.
std::vector<std::string> configurations() {
  const char* named = std::getenv("INSPECT_TEST_GPUS");
  std::istringstream words(named != nullptr ? named
                                            : "skl tgllp dg2 pvc tgllp_zebin dg2_zebin pvc_zebin");
  return {std::istream_iterator<std::string>(words), {}};
}

TEST_P(AgreesWithDriver, OnEachFigure) {
  const std::string gpu = GetParam().substr(0, GetParam().find('_'));
  if (GetParam().ends_with("_zebin")) sandbox.set("IGC_EnableZEBinary", "1");
  const Outcome built = run_forked([&] {
    must(system::simulate(must(system::find_simulated_gpu(gpu))));
    must(configure_dump({.enabled = true, .directory = "dump"}));
    cl_device_id device = must(ocl::find_devices()).devices.at(0);
    const ocl::Context context = must(ocl::create_context(device));
    return ocl::build_from_source(context, device, read(needs),
                                  gpu == "ptl" ? "-DLIVE=150" : "-DLIVE=80")
               ? 0
               : 1;
  });
  ASSERT_EQ(built.status, 0) << built.out << built.err;
  const fs::path build = only_entry("dump/builds");
  const std::string binary = read(build / "program.bin");
  EXPECT_EQ(binary.find(".ze_info") != std::string::npos, GetParam().ends_with("_zebin"));

  auto found = kernels({build / "program.bin", "--asm"});
  EXPECT_THAT(found, SizeIs(4));
  const json manifest = json::parse(read(build / "manifest.json"));
  for (const json& answers : manifest["kernels"]) {
    const json& kernel = found[answers["name"]];
    SCOPED_TRACE(answers["name"]);
    EXPECT_EQ(kernel.at("target"), gpu);
    for (const char* key : {"simd", "slm_bytes", "private_bytes", "spill_bytes"}) {
      EXPECT_EQ(kernel.at(key), answers[key]) << key;
    }
    EXPECT_EQ(kernel["grf"], answers["grf"].is_null() ? json(128) : answers["grf"]);

    std::istringstream assembly(kernel.at("asm").get<std::string>());
    int instructions = 0;
    for (std::string line; std::getline(assembly, line);)
      instructions += line.starts_with('L') ? 0 : 1;
    EXPECT_EQ(kernel["instructions"], instructions);
  }
  EXPECT_GT(found["juggler"]["spill_bytes"], 0);
  EXPECT_EQ(found["lean"]["spill_bytes"], 0);
  EXPECT_EQ(found["tiled"]["slm_bytes"], 16384);
  EXPECT_EQ(found["tiled"]["group_size"], 64);
}

INSTANTIATE_TEST_SUITE_P(Simulated, AgreesWithDriver, testing::ValuesIn(configurations()),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace oclze::test
