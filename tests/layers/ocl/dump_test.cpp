#include "tools/run/fixture.hpp"

namespace oclze::test {
namespace {

class RunWithDump : public Run {
 protected:
  static Outcome dump(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), OCL_BUILDS_APP);
    return record(arguments, {"-q", "--dump"});
  }

  /// Gives the folder of the one build that has these options.
  static fs::path build_with(const std::string& options) {
    std::vector<fs::path> found;
    for (const auto& entry : fs::directory_iterator("r/dump/builds")) {
      if (read(entry.path() / "options.txt") == options) found.push_back(entry);
    }
    EXPECT_THAT(found, SizeIs(1)) << options;
    return found.at(0);
  }

  static json manifest_of(const fs::path& build) {
    return json::parse(read(build / "manifest.json"));
  }
};

TEST_F(RunWithDump, AKernelThatIsNeverLaunchedCannotCrashTheProgram) {
  const char* source = R"(kernel void k() {}
      int f(int n) { return n < 2 ? 1 : f(n - 1) + f(n - 2); }
      kernel void never(global int* p) { *p = f(*p); })";
  const Outcome outcome = dump({"build", source});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out + outcome.err, "status 0, children -1\n");
  EXPECT_EQ(read(build_with("") / "source.cl"), source);
  EXPECT_THAT(report()["notes"].dump(), HasSubstr("the dump lacks the binary"));
}

TEST_F(RunWithDump, ALinkHasItsInputsHeadersAndBinary) {
  for (const char* step : {"link", "link-with-callback"}) {
    EXPECT_EQ(dump({step, "#include \"value.h\"\nkernel void k() { int x = VALUE; }"}).status, 0);
    EXPECT_EQ(read(build_with("-DFROM_COMPILE") / "include-0-value.h"), "#define VALUE 3");
    const json link = manifest_of(build_with(""));
    EXPECT_EQ(link["linked_inputs"][0]["options"], "-DFROM_COMPILE");
    EXPECT_EQ(link["includes_complete"], true);
    EXPECT_THAT(read(build_with("") / "program.bin"), testing::StartsWith("poclbin"));
    EXPECT_EQ(report()["kernels"][0]["builds"][0], link["id"]) << step;
  }
}

TEST_F(RunWithDump, WhatTheDriverRefusesIsAFailedBuildWithItsOptions) {
  for (const char* step : {"link", "link-with-callback", "build", "build-with-callback"}) {
    const std::vector<std::string> job{step, "kernel void k() {}", "-no-such-option"};
    EXPECT_EQ(dump(job).out, run({OCL_BUILDS_APP, job[0], job[1], job[2]}).out);
    EXPECT_EQ(manifest_of(build_with(job[2]))["succeeded"], false) << step;
    EXPECT_THAT(read(build_with(job[2]) / "build.log"),
                HasSubstr("The call failed with CL_INVALID_"));
  }
  dump({"build-with-callback", "kernel void k() { wrong }"});
  EXPECT_THAT(read(build_with("") / "build.log"), HasSubstr("wrong"));
}

TEST_F(RunWithDump, ABuildInTheBackgroundIsDumpedWhenItEnds) {
  sandbox.set("OCL_ICD_VENDORS", OCL_STANDIN);
  sandbox.set("OCL_STANDIN_PLATFORMS", "cpu");
  for (const std::string source : {"#error", "k"}) {
    EXPECT_EQ(dump({"build-with-callback", source}).status, 0);
    const json manifest = manifest_of(build_with(""));
    EXPECT_EQ(manifest["finished"], true);
    EXPECT_EQ(manifest["succeeded"], source == "k");
  }
  EXPECT_EQ(report()["kernels"][0]["builds"][0], build_with("").filename().native());
}

TEST_F(RunWithDump, ACompilerThatKillsTheProcessLeavesItsCaseBehind) {
  const char* source = "#pragma clang __debug crash\n";
  EXPECT_NE(dump({"build", source, "-DCASE"}).status, 0);
  EXPECT_EQ(read(build_with("-DCASE") / "source.cl"), source);
  EXPECT_EQ(manifest_of(build_with("-DCASE"))["finished"], false);
  EXPECT_THAT(oclze({"report", "r"}).out, HasSubstr("In flight: 1 of clBuildProgram"));
  EXPECT_THAT(oclze({"inspect", "r"}).err, HasSubstr("the compiler never returned"));
}

TEST_F(RunWithDump, TheDumpKeepsToTheSizeLimit) {
  const std::string source = "kernel void k() {} //" + std::string(100'000, 'x');
  EXPECT_EQ(record({OCL_BUILDS_APP, "build", source}, {"--dump", "--max-size", "100K"}).status, 0);
  EXPECT_LE(std::stoul(run({"du", "-sb", "r"}).out), 100U << 10);
  EXPECT_EQ(rows("kernels"), (Rows{{"k", "1 1"}}));
  EXPECT_THAT(report()["notes"].dump(), HasSubstr("the JIT dump is incomplete"));
}

}  // namespace
}  // namespace oclze::test
