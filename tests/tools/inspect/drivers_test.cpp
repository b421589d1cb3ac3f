#include <algorithm>

#include "base/text.hpp"
#include "tools/inspect/on_each_gpu.hpp"

namespace oclze::test {
namespace {

/// What oclze reads from a binary alone, against the driver that made it and the compiler's
/// listing.
class AgreesWithDriver : public OnEachGpu {
 protected:
  static std::uint64_t listed_spills(const fs::path& isa_file, std::size_t code_bytes) {
    const std::string listing = listing_of(isa_file, code_bytes);
    const std::string heading = "//.spill size ";
    const auto at = listing.find(heading);
    return at == std::string::npos ? 0 : std::stoull(listing.substr(at + heading.size(), 20));
  }

  /// Counts the instructions that the compiler's own comments call spills, or fills.
  static int listed_count(const fs::path& folder, const json& kernel, const std::string& what) {
    std::istringstream listing(
        listing_of(folder / (kernel["symbol"].get<std::string>() + ".isa"), kernel["code_bytes"]));
    int count = 0;
    for (std::string line; std::getline(listing, line);) {
      const bool is_listed = contains(line, what + ": ") ||
                             contains(line, what + (what == "spill" ? " to " : " from "));
      count += is_listed && !line.starts_with("//") &&
                       (contains(line, " send") || contains(line, ".ugm."))
                   ? 1
                   : 0;
    }
    return count;
  }

  static int sum_of(const json& kernel, const char* key) {
    int sum = 0;
    for (const json& line : kernel.at("lines")) sum += line.at(key).get<int>();
    return sum;
  }
};

TEST_P(AgreesWithDriver, OnEachFigure) {
  const fs::path build = this->build(needs, spilling_options());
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

/// On Xe-LP, the newer compiler spills beyond a large private array and states no spill.
TEST_P(AgreesWithDriver, ThatAKernelSpillsBesideALargePrivateArray) {
  const fs::path folder = build(OCLZE_SOURCE_DIR "/tests/tools/inspect/hoarding_juggler.cl",
                                "-DLIVE=" + std::string(gpu == "ptl" ? "300" : "130"));
  const json both = kernels({folder, "--mix"})["both"];
  ASSERT_THAT(listing_of(folder / "both.isa", both["code_bytes"]), HasSubstr("//.spill GRF"));
  EXPECT_NE(both["spill_bytes"], 0);
  EXPECT_GT(count_in(both["static_mix"], {{"kind", "spill"}}), 0);
}

class LinesAgreeWithCompiler : public AgreesWithDriver {};

TEST_P(LinesAgreeWithCompiler, OnSpillsAndFills) {
  const fs::path folder = build(needs, spilling_options());
  auto found = kernels({folder, "--lines"});
  for (const auto& [name, kernel] : found) {
    SCOPED_TRACE(name);
    EXPECT_EQ(kernel["lines_of_same_code"], true);
    EXPECT_EQ(sum_of(kernel, "instructions"), kernel["instructions"]);
    EXPECT_EQ(sum_of(kernel, "spills"), listed_count(folder, kernel, "spill"));
    EXPECT_EQ(sum_of(kernel, "fills"), listed_count(folder, kernel, "fill"));
  }
  EXPECT_EQ(sum_of(found["hoarder"], "spills") + sum_of(found["hoarder"], "fills"), 0);
  EXPECT_GT(sum_of(found["juggler"], "spills"), 0);
  // The compiler spills only what does not fit, so nearly all registers are live at the peak.
  const json& lines = found["juggler"]["lines"];
  const auto peak =
      std::find_if(lines.begin(), lines.end(), [](const json& line) { return line["peak"]; });
  ASSERT_NE(peak, lines.end());
  const int registers = found["juggler"]["grf"];
  EXPECT_THAT(peak->at("live_registers").get<int>(),
              testing::AllOf(testing::Gt(registers * 3 / 4), testing::Le(registers)));
}

/// Compiler 22.43 has line tables only in patch-token binaries, whose code is not that of its
/// zebins.
std::vector<std::string> configurations_with_lines() {
  return std::getenv("INSPECT_TEST_GPUS") != nullptr
             ? configurations()
             : std::vector<std::string>{"tgllp", "dg2", "pvc"};
}

INSTANTIATE_TEST_SUITE_P(Simulated, LinesAgreeWithCompiler,
                         testing::ValuesIn(configurations_with_lines()),
                         [](const auto& each) { return each.param; });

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
    const json caller = kernels({folder, "--mix"})["caller"];
    for (const char* kind : {"spill", "fill"})
      EXPECT_EQ(count_in(caller["static_mix"], {{"kind", kind}}),
                listed_count(folder, caller, kind))
          << kind;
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
