#include "tools/run/fixture.hpp"

namespace oclze::test {
namespace {

class RunNamesakes : public Run {
 protected:
  static std::map<int, json> variants_by_calls() {
    std::map<int, json> found;
    const json kernels = report()["kernels"];
    EXPECT_THAT(kernels, SizeIs(1));
    for (const json& variant : kernels.at(0)["variants"]) found[variant["calls"]] = variant;
    return found;
  }
};

TEST_F(RunNamesakes, EachProgramIsAVariantWithOrWithoutADump) {
  record({OCL_NAMESAKES_APP});
  auto plain = variants_by_calls();
  ASSERT_THAT(plain, SizeIs(4));
  EXPECT_EQ(plain[1]["label"], "-DN=1");
  EXPECT_EQ(plain[2]["label"], "-DN=2");
  EXPECT_THAT(plain[3]["label"], testing::StartsWith("-DN=3, source "));
  EXPECT_NE(plain[3]["label"], plain[4]["label"]);

  oclze({"export", "r", "-o", "timeline.json"});
  EXPECT_THAT(read("timeline.json"), HasSubstr(R"("name":"k [-DN=2]")"));
  EXPECT_THAT(oclze({"inspect", "r"}).out, HasSubstr("k [-DN=2]"));

  record({OCL_NAMESAKES_APP}, {"-q", "--dump"});
  std::set<json> builds;
  for (const auto& [calls, variant] : variants_by_calls()) {
    EXPECT_EQ(variant["id"], plain[calls]["id"]);
    builds.insert(variant["builds"].at(0));
  }
  EXPECT_THAT(builds, SizeIs(4));
}

TEST_F(RunNamesakes, TwoDevicesOfOneModelAreTwo) {
  sandbox.set("POCL_DEVICES", "pthread pthread");
  record({"sh", "-c", R"("$0"; "$0")", OCL_NAMESAKES_APP});
  const json summary = report();
  ASSERT_THAT(summary["devices"], SizeIs(2));
  EXPECT_EQ(summary["devices"][0]["name"], summary["devices"][1]["name"]);
  std::map<json, int> calls;
  for (const json& variant : summary["kernels"][0]["variants"])
    calls[variant["device"]] += variant["calls"].get<int>();
  EXPECT_THAT(summary["kernels"][0]["variants"], SizeIs(8));
  for (const json& device : summary["devices"]) EXPECT_EQ(calls[device["label"]], 20);
}

TEST_F(RunNamesakes, ALinkHasTheOptionsOfItsParts) {
  record({OCL_BUILDS_APP, "link", "kernel void k() {}"});
  EXPECT_EQ(variants_by_calls()[1]["options"], "-DFROM_COMPILE");
}

}  // namespace
}  // namespace oclze::test
