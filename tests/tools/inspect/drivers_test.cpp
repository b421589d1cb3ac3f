#include <algorithm>
#include <iterator>
#include <sstream>

#include <oclze/oclze.hpp>

#include "system/simulation.hpp"
#include "tools/inspect/fixture.hpp"

namespace oclze::test {
namespace {

/// What oclze reads from a binary alone, against the driver that made it and the compiler's
/// listing.
class AgreesWithDriver : public Inspect, public testing::WithParamInterface<std::string> {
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
    return only_entry("dump/builds");
  }

  /// The compiler also lists the tries that it gave up, so the right one is found by its code.
  static std::uint64_t listed_spills(const fs::path& isa_file, std::size_t code_bytes) {
    // The driver patches addresses into the start.
    const std::string end = read(isa_file).substr(code_bytes / 2, code_bytes / 2);
    for (const auto& entry : fs::directory_iterator("listings")) {
      fs::path path = entry.path();
      if (path.extension() != ".dat" || read(path).find(end) == std::string::npos) continue;
      const std::string listing = read(path.replace_extension(".asm"));
      const std::string heading = "//.spill size ";
      const auto at = listing.find(heading);
      return at == std::string::npos ? 0 : std::stoull(listing.substr(at + heading.size(), 20));
    }
    throw std::runtime_error("no listing has the code of " + isa_file.native());
  }

  const std::string gpu = GetParam().substr(0, GetParam().find('_'));
};

/// scripts/test-new-intel-driver names its own.
std::vector<std::string> configurations() {
  const char* named = std::getenv("INSPECT_TEST_GPUS");
  std::istringstream words(named != nullptr ? named
                                            : "skl tgllp dg2 pvc tgllp_zebin dg2_zebin pvc_zebin");
  return {std::istream_iterator<std::string>(words), {}};
}

TEST_P(AgreesWithDriver, OnEachFigure) {
  const fs::path build = this->build(needs, gpu == "ptl" ? "-DLIVE=150" : "-DLIVE=80");
  const std::string binary = read(build / "program.bin");
  EXPECT_EQ(binary.find(".ze_info") != std::string::npos, GetParam().ends_with("_zebin"));

  auto found = kernels({build / "program.bin", "--asm"});
  EXPECT_THAT(found, SizeIs(4));
  const json manifest = json::parse(read(build / "manifest.json"));
  for (const json& answers : manifest["kernels"]) {
    const json& kernel = found[answers["name"]];
    SCOPED_TRACE(answers["name"]);
    EXPECT_EQ(kernel.at("target"), gpu);
    for (const char* key : {"simd", "slm_bytes", "spill_bytes", "driver_spill_bytes"}) {
      EXPECT_EQ(kernel.at(key), answers[key]) << key;
    }
    EXPECT_THAT(answers["private_bytes"], testing::AnyOf(kernel["private_bytes"], json()));
    EXPECT_EQ(kernel["spill_bytes"], listed_spills(build / answers["isa"], kernel["code_bytes"]));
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
  EXPECT_EQ(found["hoarder"]["private_bytes"],
            512 * sizeof(float) * found["hoarder"]["simd"].get<std::size_t>());
}

class WithRecursion : public AgreesWithDriver {};

/// Compiler 22.43 has no recursion before Xe-HPG.
std::vector<std::string> configurations_with_recursion() {
  auto all = configurations();
  std::erase_if(all,
                [](const std::string& name) { return name == "skl" || name.starts_with("tgllp"); });
  return all;
}

TEST_P(WithRecursion, AReservedStackIsNoSpill) {
  std::uint64_t fewer = 0;
  for (const char* options : {"-DLIVE=4", "-DLIVE=200"}) {
    const fs::path folder = build(OCLZE_SOURCE_DIR "/tests/tools/inspect/recursive.cl", options);
    const json caller = kernels({folder})["caller"];
    const std::uint64_t spills = caller.at("spill_bytes");
    EXPECT_GT(spills, std::exchange(fewer, spills));
    EXPECT_LT(spills, 64 << 10);
    EXPECT_GE(caller["stack_bytes"], 64 << 10);
    // The old compiler lists the reserve itself.
    EXPECT_THAT(listed_spills(folder / "caller.isa", caller["code_bytes"]),
                testing::AnyOf(spills, caller["driver_spill_bytes"].get<std::uint64_t>()));
  }
}

INSTANTIATE_TEST_SUITE_P(Simulated, WithRecursion,
                         testing::ValuesIn(configurations_with_recursion()),
                         [](const auto& each) { return each.param; });
INSTANTIATE_TEST_SUITE_P(Simulated, AgreesWithDriver, testing::ValuesIn(configurations()),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace oclze::test
