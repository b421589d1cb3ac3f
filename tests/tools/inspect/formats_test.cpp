#include "inspect/formats.hpp"

#include <random>

#include "inspect/inspect.hpp"
#include "tools/inspect/fixture.hpp"
#include "trace/sample.hpp"

namespace oclze::test {
namespace {

TEST_F(Inspect, ACutBinaryIsRefusedAndADamagedOneDoesNoHarm) {
  ocloc("tokens", {"-device", "tgllp"});
  ocloc("zebin", {"-device", "tgllp", "--format", "zebin"});
  ocloc("fat", {"-device", "tgllp,skl"});
  std::mt19937 random(1);
  for (const char* name : {"tokens", "zebin", "fat"}) {
    const std::string whole = read(name);
    const std::size_t kernels = must(inspect::read_binary(whole)).size();
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
      EXPECT_FALSE(inspect::read_binary(whole.substr(0, 100 + random() % (whole.size() - 120))))
          << name;
      std::string damaged = whole;
      for (int i = 0; i < 20; ++i) damaged[random() % damaged.size()] = static_cast<char>(random());
      const auto read = inspect::read_binary(damaged);
      refused += read ? 0 : 1;
      EXPECT_LE(read ? read->size() : 0, kernels);
    }
    EXPECT_GT(refused, 0) << name;
  }
  EXPECT_THAT(must_fail(inspect::read_binary(read(OCLZE_COMMAND))).message,
              HasSubstr("no Intel GPU code"));
}

TEST_F(Inspect, AZebinThatHasLostAKernelsDescriptionIsRefused) {
  ocloc("zebin", {"-device", "tgllp", "--format", "zebin"});
  const std::string whole = read("zebin");
  const std::size_t last = whole.find("  - name:            juggler");
  EXPECT_THAT(must_fail(inspect::read_binary(std::string(whole).replace(last, 1, 1, '\0'))).message,
              HasSubstr("has a NUL"));
  EXPECT_THAT(must_fail(inspect::read_binary(std::string(whole).replace(last, 4, "---\n"))).message,
              HasSubstr("damaged"));
}

TEST_F(SampleRecording, TheGroupSizeIsTheOneWithTheMostTimeOverAllGlobalSizes) {
  for (const auto& [global, local, ns] :
       {std::array<std::uint64_t, 3>{1024, 256, 500}, {2048, 64, 300}, {4096, 64, 300}}) {
    const trace::Site site{.name = "k", .shape = LaunchShape{global, local}};
    writer
        .add_command(
            global, [&] { return std::optional(site); }, 1000, std::nullopt)
        .set_times({1000, 1000, 1000, 1000 + ns});
  }
  EXPECT_EQ(must(inspect::inspect("r", {})).kernels.at(0).group_size, 64U);
}

TEST_F(SampleRecording, SampledShapesThatWereNeverTimedCountTowardsTheirKernel) {
  for (std::size_t i = 0; i < 100; ++i) {
    const auto site = [&] {
      return std::optional(trace::Site{.name = "k", .shape = LaunchShape{1024 + i}});
    };
    const Pick pick = i < 10 ? Pick::early : Pick::passed_over;
    const trace::Slot slot = writer.add_command(i, site, 1, std::nullopt, {pick});
    if (pick == Pick::early) slot.set_times({1, 1, 1, 51});
  }
  inspect::Inspection inspection;
  const auto model = must(recording::read_model("r", {inspect::needed_summaries()}));
  must(inspect::read_recording("r", model, inspection));
  EXPECT_EQ(inspection.kernels.at(0).use->total_ns, 5000U);
  EXPECT_THAT(run({OCLZE_COMMAND, "report", "r", "--by-shape"}).err,
              HasSubstr("90 launches are in rows"));
}

const std::string ptx = R"(// A comment with a { in it
.version 9.0
.target sm_90, texmode_independent

.entry first(
	.param .u64 .ptr .shared .align 4 first_param_0
)
.reqntid 16, 4, 1
{
	.shared .align 4 .b8 first_$_tile[16384];
	.shared .align 8 .f64 grid[2][3];
	.shared .u32 flag;
	{ ret; }
}
.visible .entry second()
{
	ret;
}
)";

TEST(Ptx, GivesNamesTargetAndLocalMemoryButNoRegisters) {
  const auto kernels = must(inspect::read_binary("\xEF\xBB\xBF" + ptx));
  ASSERT_THAT(kernels, SizeIs(2));
  EXPECT_EQ(kernels[0].target, "sm_90");
  EXPECT_EQ(kernels[0].group_size, 64U);
  EXPECT_EQ(kernels[0].resources.local_bytes, 16384U + 48 + 4);
  EXPECT_EQ(kernels[0].resources.registers, std::nullopt);
  EXPECT_EQ(kernels[0].resources.spill_bytes, std::nullopt);
  EXPECT_EQ(kernels[1].assembly, ".visible .entry second()\n{\n\tret;\n}\n");

  EXPECT_EQ(must(inspect::read_binary(ptx + ".shared .b8 all[4];\n"))[1].resources.local_bytes,
            std::nullopt);
  EXPECT_THAT(must_fail(inspect::read_binary(ptx.substr(0, ptx.size() - 3))).message,
              HasSubstr("cut short inside 'second'"));
}

}  // namespace
}  // namespace oclze::test
