#include "tools/run/fixture.hpp"

namespace oclze::test {
namespace {

class Explained : public Run {
 protected:
  static json report_of(const char* job, std::vector<std::string> options = {"-q"}) {
    planted = record({OCL_PLANTED_APP, job}, std::move(options)).out;
    return report();
  }

  static std::vector<std::string> listed(const json& items,
                                         std::initializer_list<const char*> keys) {
    std::vector<std::string> texts;
    for (const json& item : items) {
      json values = json::array();
      for (const char* key : keys) values.push_back(item.at(key));
      texts.push_back(values.dump());
    }
    return texts;
  }

  /// What the last job printed.
  static inline std::string planted;
};

TEST_F(Explained, APlantedSleepIsTheHostsTimeInAGapAndThePartsSumToTheWhole) {
  const json wall = report_of("sleep")["wall"];
  std::uint64_t sum = 0;
  for (const json& part : wall["parts"]) sum += part["ns"].get<std::uint64_t>();
  EXPECT_EQ(sum, wall["elapsed_ns"]);
  const auto gap = std::ranges::find_if(
      wall["gaps"], [](const json& each) { return each["after"] == "k" && each["before"] == "k"; });
  ASSERT_NE(gap, wall["gaps"].end());
  EXPECT_EQ((*gap)["parts"][5]["name"], "host");
  EXPECT_NEAR((*gap)["parts"][5]["ns"].get<double>() / std::stod(planted), 1, 0.01);
  EXPECT_THAT(oclze({"report", "r"}).out, testing::StartsWith("Elapsed: "));
}

TEST_F(Explained, AHangIsTheDriversTime) {
  const json call = report_of("hang")["wall"]["driver_calls"].at(0);
  EXPECT_EQ(call["name"], "a call that never returned");
  EXPECT_GT(call["ns"], 990'000'000);
}

TEST_F(Explained, FailedCallsAreCountedAndProbesKeptApart) {
  const json found = report_of("fail");
  EXPECT_THAT(listed(found["errors"], {"call", "status", "count", "kernel"}),
              ElementsAre(R"(["clBuildProgram","CL_BUILD_PROGRAM_FAILURE",1,null])",
                          R"(["clEnqueueNDRangeKernel","CL_INVALID_WORK_GROUP_SIZE",50,"k"])",
                          R"(["clSVMAlloc","NULL",1,null])"));
  EXPECT_THAT(found["errors"][0]["message"].dump(), HasSubstr("'undeclared'"));
  EXPECT_THAT(listed(found["probes"], {"call", "count"}), ElementsAre(R"(["clGetDeviceInfo",1])"));
}

TEST_F(Explained, SubBuffersAndRetainedHandlesCountOnce) {
  const json found = report_of("allocate");
  EXPECT_EQ(found["memory"]["peak_bytes"], 3 << 20);
  EXPECT_EQ(found["memory"]["live_bytes"], 3000);
  EXPECT_THAT(listed(found["memory"]["unreleased"], {"call", "count", "bytes_each"}),
              ElementsAre(R"(["clCreateBuffer",3,1000])"));
  EXPECT_THAT(found["findings"], IsEmpty());
}

TEST_F(Explained, TheLibrarysRangesGroupLaunchesAndCallersAreNamedOnRequest) {
  json found = report_of("ranges");
  EXPECT_THAT(listed(found["ranges"], {"name", "count", "launches"}),
              ElementsAre(R"(["all",1,7])", R"(["step",3,6])"));
  EXPECT_EQ(found["ranges"][0]["device_ns"], found["kernels"][0]["total_ns"]);
  EXPECT_THAT(found["kernels"][0]["variants"][0]["callers"], IsEmpty());
  EXPECT_EQ(run({OCL_PLANTED_APP, "ranges"}).status, 0);

  found = report_of("ranges", {"-q", "--callers"});
  EXPECT_THAT(found["kernels"][0]["variants"][0]["callers"].dump(),
              testing::ContainsRegex("launch_planted.*ocl_planted_app"));
}

TEST_F(Explained, ACollectorThatTheUserHasSetStays) {
  sandbox.set("INTEL_LIBITTNOTIFY64", "/theirs.so");
  EXPECT_EQ(record({"printenv", "INTEL_LIBITTNOTIFY64"}).out, "/theirs.so\n");
}

TEST_F(Explained, RepeatedBuildsAreFoundWithTheirTime) {
  const json finding = report_of("rebuild")["findings"].at(0);
  EXPECT_EQ(finding["rule"], "repeated_build");
  EXPECT_THAT(finding["message"].dump(), HasSubstr("built 4 times"));
  EXPECT_LE(finding["saving_ns"], std::stod(planted));
}

TEST_F(Explained, TheLogHasArgumentsAndStatusesUpToACrash) {
  report_of("fail", {"-q", "--log-calls"});
  EXPECT_THAT(
      oclze({"log", "r"}).out,
      testing::ContainsRegex("[0-9]+/[0-9]+ clEnqueueNDRangeKernel\\([^\n]*'k'[^\n]*1000[^\n]*"
                             "64[^\n]* = CL_INVALID_WORK_GROUP_SIZE"));
  EXPECT_EQ(report_of("crash", {"-q", "--log-calls"})["crashed"], true);
  EXPECT_THAT(oclze({"log", "r"}).out,
              testing::ContainsRegex("clGetDeviceInfo\\([^\n]* has not returned\n$"));
  report_of("none");
  EXPECT_THAT(oclze({"log", "r"}).err, HasSubstr("--log-calls"));
}

TEST_F(Explained, LevelZeroHasMetricsMemoryAndALog) {
  sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
  record({ZE_APP, "immediate"}, {"-q", "--log-calls", "--metrics", "EuActive, GpuCoreClocks"});
  const json found = report();
  EXPECT_THAT(listed(found["metrics"], {"kernel", "name", "launches"}),
              ElementsAre(R"(["reverse","EuActive",100])", R"(["reverse","GpuCoreClocks",100])"));
  EXPECT_EQ(found["metrics"][0]["mean"], 87.5);
  EXPECT_EQ(found["memory"]["peak_bytes"], 4096);
  EXPECT_THAT(
      oclze({"log", "r"}).out,
      testing::ContainsRegex("zeKernelSetGroupSize\\([^\n]*16, 1, 1\\) = ZE_RESULT_SUCCESS"));
  record({ZE_APP, "immediate"}, {"-q", "--metrics", "Nonesuch"});
  EXPECT_THAT(report()["notes"].dump(), HasSubstr("Nonesuch"));
  EXPECT_EQ(rows("kernels")["reverse"], "100 100");
}

}  // namespace
}  // namespace oclze::test
