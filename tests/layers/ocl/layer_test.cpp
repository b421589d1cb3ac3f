#include <csignal>

#include "tools/run/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Run, TheProgramNoticesNothing) {
  const Outcome bare = run({OCL_APP, "plain"});
  const Outcome traced = record({OCL_APP, "plain"}, {"-q", "--host-calls"});
  EXPECT_THAT(bare.out, HasSubstr("result 11"));
  EXPECT_EQ(traced.out, bare.out);
  EXPECT_EQ(traced.err, bare.err);
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "5 5"}, {"add2", "3 3"}}));
  EXPECT_EQ(rows("builds"), (Rows{{"clBuildProgram", "1 1"}}));
  EXPECT_EQ(rows("host_calls")["clEnqueueNDRangeKernel"], "9 9");
}

TEST_F(Run, HostTimingTheDumpAndTimingShareABuildAndNoneSeesTheOthersCalls) {
  record({OCL_APP, "plain"}, {"-q", "--host-calls"});
  const auto without_dump = rows("host_calls");
  record({OCL_APP, "plain"}, {"-q", "--host-calls", "--dump"});
  EXPECT_EQ(rows("host_calls"), without_dump);
  EXPECT_EQ(rows("host_calls")["clBuildProgram"], "1 1");
  EXPECT_EQ(rows("builds"), (Rows{{"clBuildProgram", "1 1"}}));
  EXPECT_EQ(rows("kernels", {"builds"})["add"],
            json::array({only_entry("r/dump/builds").filename()}).dump());
}

TEST_F(Run, TheTableGoesToStderr) {
  EXPECT_THAT(record({OCL_APP, "plain"}, {}).err,
              testing::ContainsRegex(" 5 +[0-9.]+% [^\n]* add\n"));
}

TEST_F(Run, ACrashLosesNoLaunchAndNoTimeThatWasWaitedFor) {
  for (const auto& [death, status] :
       {std::pair{"SIGKILL", 128 + SIGKILL}, {"SIGSEGV", 128 + SIGSEGV}, {"_exit", 3}}) {
    EXPECT_EQ(record({OCL_APP, "die", "finish", death}).status, status);
    EXPECT_EQ(rows("kernels"), (Rows{{"add", "100 100"}, {"add2", "3 0"}})) << death;
    EXPECT_EQ(rows("unfinished", {"count"}), (Rows{{"add2", "3"}}));
  }
  for (const char* way : {"finish", "event", "read", "poll", "callback"}) {
    record({OCL_APP, "die", way, "at once"});
    EXPECT_EQ(rows("kernels"), (Rows{{"add", "100 100"}})) << way;
  }
}

TEST_F(Run, ACrashLosesNoTimeThatWasWaitedForThroughAnotherQueue) {
  for (const char* link : {"launch", "marker", "barrier"}) {
    record({OCL_APP, "dependency", link});
    EXPECT_EQ(rows("kernels"), (Rows{{"add", "100 100"}})) << link;
  }
}

TEST_F(Run, AReusedHandleIsNotTakenForWhatItWas) {
  sandbox.set("OCL_ICD_VENDORS", IDLE_DRIVER);
  record({OCL_APP, "reuse-handles"});
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "50 50"}, {"add2", "50 50"}}));
  oclze({"export", "r", "-o", "timeline.json"});
  EXPECT_THAT(read("timeline.json"), HasSubstr("queue 100"));
}

TEST_F(Run, ALaunchTakes24BytesEvenWithANewKernelEachTime) {
  sandbox.set("OCL_ICD_VENDORS", IDLE_DRIVER);
  EXPECT_EQ(record({OCL_APP, "crowd"}).status, 0);
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "100000 100000"}}));
  constexpr std::size_t unused = 4 << 18;  // Each thread's last chunk may be nearly empty.
  for (const auto& entry : fs::directory_iterator("r"))
    EXPECT_LT(entry.file_size(), 2'400'000 + unused);
}

TEST_F(Run, AKernelThatFaultsIsNamedAsInFlight) {
  const Outcome outcome = record({OCL_APP, "fault"}, {});
  EXPECT_EQ(outcome.status, 128 + SIGSEGV);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("In flight[^\n]*\n[^\n]*\n +1  fault\n"));
}

TEST_F(Run, TransfersHaveBytesAndDirection) {
  record({OCL_APP, "transfers"});
  EXPECT_EQ(rows("transfers", {"timed", "bytes", "direction"}),
            (Rows{{"clEnqueueWriteBuffer", "1 100 to_device"},
                  {"clEnqueueCopyBuffer", "1 16 within_device"},
                  {"clEnqueueWriteImage", "1 32 to_device"},
                  {"clEnqueueSVMMemcpy", "1 48 to_host"},
                  {"clEnqueueMigrateMemObjects", "1 0 to_device"},
                  {"clEnqueueMapBuffer", "2 24 to_host"}}));
}

TEST_F(Run, IntelsExtensionFunctionsAreTracedLikeCoreOnes) {
  ASSERT_EQ(record({OCL_APP, "intel-extensions"}, {"--simulate", "dg2", "--dump"}).status, 0);
  EXPECT_EQ(rows("transfers", {"bytes", "direction"}),
            (Rows{{"clEnqueueMemcpyINTEL", "200 to_device"},
                  {"clEnqueueMigrateMemINTEL", "128 to_host"},
                  {"clEnqueueSVMMigrateMem", "64 to_device"}}));
  const json kernel = oclze_json({"report", "r", "--by-shape"}).at("kernels").at(0);
  EXPECT_EQ(kernel["global"], json::array({32}));
  const fs::path build = fs::path("r/dump/builds") / kernel["builds"].at(0).get<std::string>();
  EXPECT_EQ(json::parse(read(build / "manifest.json"))["specialization_constants"].at(0)["bits"],
            5);
}

TEST_F(Run, ACompileWithACallbackIsDumped) {
  ASSERT_EQ(record({OCL_APP, "compile"}, {"--simulate", "tgllp", "--dump"}).status, 0);
  std::vector<std::string> sources;
  for (const auto& build : fs::directory_iterator("r/dump/builds"))
    sources.push_back(read(build.path() / "source.cl"));
  EXPECT_THAT(sources, Contains("kernel void apart() {}"));
}

TEST_F(Run, KernelsInACommandBufferAreCountedEachTime) {
  EXPECT_EQ(record({OCL_APP, "command-buffer"}).out, "result 3\n");
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "3 0"}}));
  EXPECT_EQ(rows("other_commands"), (Rows{{"clEnqueueCommandBufferKHR", "3 0"}}));
  EXPECT_THAT(report()["notes"].dump(), HasSubstr("leaves out its work"));
}

TEST_F(Run, ThreadsForksAndExitHandlersAreEachCountedOnce) {
  record({OCL_APP, "threads"});
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "8000 8000"}}));
  record({OCL_APP, "fork"});
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "20 20"}}));
  EXPECT_THAT(report()["processes"], SizeIs(1));
  EXPECT_EQ(record({OCL_APP, "exit-handler"}).status, 0);
  EXPECT_EQ(rows("kernels"), (Rows{{"add2", "5 5"}}));
}

TEST_F(Run, AForkInheritsNoLockThatItsExitNeeds) {
  EXPECT_EQ(record({OCL_APP, "fork-while-polling"}).out, "hung 0\n");
}

TEST_F(Run, ThreadsThatComeAndGoShareAChunk) {
  record({OCL_APP, "thread-a-task"});
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "100 100"}}));
  for (const auto& entry : fs::directory_iterator("r")) EXPECT_LT(entry.file_size(), 1U << 20);
}

TEST_F(Run, AProgramMayCloseItsLoaderAndOpenItAgain) {
  EXPECT_EQ(record({OCL_PLUGIN_APP}).status, 0);
  EXPECT_EQ(rows("transfers", {"calls"}), (Rows{{"clEnqueueFillBuffer", "2"}}));
}

TEST_F(Run, AProgramThatProfilesItselfIsCountedOnceAndStillHasItsTimes) {
  EXPECT_THAT(record({OCL_LAUNCH}).out, testing::ContainsRegex(" 20 +[0-9.]+% [^\n]* saxpy"));
  EXPECT_EQ(rows("kernels"), (Rows{{"saxpy", "20 20"}}));
}

TEST_F(Run, FiltersTakeWholeNames) {
  record({OCL_APP, "plain"}, {"--include", "add"});
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "5 5"}}));
  record({OCL_APP, "plain"}, {"--include", "[ab]dd*", "--exclude", "x", "--exclude", "add"});
  EXPECT_EQ(rows("kernels"), (Rows{{"add2", "3 3"}}));
  EXPECT_THAT(record({OCL_APP, "plain"}, {"--include", "ad"}).err,
              HasSubstr("matches whole names"));

  sandbox.set("OCLZE_RECORD_INCLUDE", "x; add2 ;");
  record({OCL_APP, "plain"});
  EXPECT_EQ(rows("kernels"), (Rows{{"add2", "3 3"}}));
}

TEST_F(Run, ARunningProgramCanBeResumedPausedAndReportedOn) {
  const std::string tool = "'" OCLZE_COMMAND "' ";
  const Outcome outcome =
      record({OCL_APP, "shell", tool + "resume r", tool + "report r --csv", tool + "pause r"},
             {"--paused"});
  EXPECT_THAT(outcome.out, HasSubstr("kernel,add,2,2,"));
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "6 6"}}));
}

TEST_F(Run, ASimulatedRunIsCountedAndLinkedToItsDump) {
  const Outcome outcome = record({OCL_APP, "plain"}, {"--simulate", "tgllp", "--dump"});
  EXPECT_THAT(outcome.err, HasSubstr("times are unavailable where the GPU is simulated"));
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "5 0"}, {"add2", "3 0"}}));
  const std::string build = report()["kernels"][0]["builds"].at(0);
  EXPECT_THAT(names_in("r/dump/builds/" + build),
              AllOf(Contains("add.isa"), Contains("source.cl")));
}

TEST_F(Run, ALoaderThatIgnoresLayersIsReplaced) {
  sandbox.set("LD_LIBRARY_PATH", LAYERLESS_LOADER_DIR);
  const Outcome outcome = record({OCL_APP, "plain"});
  EXPECT_THAT(outcome.err, HasSubstr("ignores layers, so the program uses"));
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "5 5"}, {"add2", "3 3"}}));
}

TEST_F(Run, TheReplacementHasEachDriverOnceAndInTheProgramsOrder) {
  sandbox.set("LD_LIBRARY_PATH", LAYERLESS_LOADER_DIR);
  sandbox.set("OCL_ICD_VENDORS", OCL_STANDIN_PATH);
  fs::create_symlink(OCL_STANDIN_PATH, "alias.so");
  sandbox.set("OCL_ICD_FILENAMES", sandbox.folder() / "alias.so");
  sandbox.set("OCL_STANDIN_PLATFORMS",
              "fpga portable cpu old");  // ocl-icd would put the GPU first.
  const std::vector<std::string> list{OCLZE_COMMAND, "devices", "--api", "opencl"};
  EXPECT_THAT(run(list).out, testing::ContainsRegex("\n3 +opencl +gpu"));
  EXPECT_EQ(record(list).out, run(list).out);
  EXPECT_EQ(record({OCL_APP, "default-platform"}).status, 3) << "the first has no GPU";
}

TEST_F(Run, TheLayersHaveBothEntryPointsThatLoadersLookFor) {
  for (const char* layer : {OCLZE_LAYER, EMPTY_LAYER}) {
    EXPECT_THAT(run({"nm", "-D", "--defined-only", layer}).out,
                AllOf(HasSubstr(" clInitLayer\n"), HasSubstr(" clInitLayerWithProperties\n")));
  }
}

TEST_F(Run, TheLayerWorksThroughTheEnvironmentAloneAndLeavesOtherFoldersBe) {
  write("taken/notes.txt", "mine");
  sandbox.set("OPENCL_LAYERS", OCLZE_LAYER);
  sandbox.set("OCLZE_RECORD_DIR", "taken/");
  EXPECT_EQ(run({OCL_APP, "plain"}).err, "");
  EXPECT_THAT(names_in("taken"), SizeIs(1));
  EXPECT_THAT(oclze({"report", "taken-2", "--csv"}).out, HasSubstr("kernel,add,5,5,"));

  sandbox.set("OCLZE_RECORD_DIR", "/proc/nowhere");
  const Outcome outcome = run({OCL_APP, "plain"});
  EXPECT_THAT(outcome.out, HasSubstr("result 11"));
  EXPECT_THAT(outcome.err, HasSubstr("nothing is recorded"));
}

}  // namespace
}  // namespace oclze::test
