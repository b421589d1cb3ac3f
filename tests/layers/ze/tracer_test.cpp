#include "tools/run/fixture.hpp"

namespace oclze::test {
namespace {

class RunLevelZero : public Run {
 protected:
  RunLevelZero() {
    sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
    sandbox.set("ZE_ENABLE_VALIDATION_LAYER", "1");
    sandbox.set("ZE_ENABLE_PARAMETER_VALIDATION", "1");
  }

  static std::string times() {
    return rows("kernels", {"calls", "min_ns", "max_ns", "total_ns"})["reverse"];
  }
};

TEST_F(RunLevelZero, AnImmediateListHasExactTimesAndTheProgramItsOwnTimestamps) {
  const Outcome outcome = record({ZE_APP, "immediate"}, {"-q", "--host-calls"});
  EXPECT_EQ(outcome.out, "ticks 18816\nticks 19008\nticks 19200\n");
  EXPECT_EQ(outcome.out, run({ZE_APP, "immediate"}).out);
  EXPECT_EQ(times(), "100 10000 1000000 50500000");
  EXPECT_EQ(rows("kernels", {"simd"})["reverse"], "16");
  EXPECT_EQ(rows("host_calls")["zeCommandListAppendLaunchKernel"], "99 99");
  EXPECT_THAT(rows("other_commands"), IsEmpty());
  EXPECT_THAT(oclze({"report", "r", "--by-shape"}).out, HasSubstr("reverse [64x1x1 / 16x1x1]"));
}

TEST_F(RunLevelZero, AProgramThatFindsTheLoaderByNameIsTraced) {
  record({ZE_APP, "dlsym"});
  EXPECT_THAT(report()["notes"], IsEmpty());
  EXPECT_EQ(times(), "100 10000 1000000 50500000");
}

TEST_F(RunLevelZero, LaunchesFromDestructorsAndExitHandlersAreCounted) {
  EXPECT_EQ(record({ZE_APP, "ending"}).status, 0);
  EXPECT_EQ(rows("kernels", {"calls"})["reverse"], "4");
}

TEST_F(RunLevelZero, WithoutADriverTheReportSaysSo) {
  sandbox.set("ZE_ENABLE_ALT_DRIVERS", IDLE_DRIVER);  // It is OpenCL's.
  record({ZE_LAUNCH});
  EXPECT_THAT(report()["notes"].dump(), HasSubstr("no driver"));
}

TEST_F(RunLevelZero, ARegularListHasARecordAnExecution) {
  for (const char* job : {"regular", "overlapping"}) {
    EXPECT_EQ(record({ZE_APP, job}).out, "") << job;
    EXPECT_EQ(times(), "7 10000 70000 280000") << job;
  }
}

TEST_F(RunLevelZero, AnInOrderListIsNotHeldUpAndItsKernelsStillPrint) {
  sandbox.set("ZE_ENABLE_VALIDATION_LAYER", "0");  // That of loader 1.8 does not know the flag.
  EXPECT_EQ(record({ZE_APP, "in-order"}).out, "printed 1\n");
  EXPECT_EQ(times(), "3 10000 30000 60000");
}

TEST_F(RunLevelZero, TimingAddsNoFlushOrOrderAndLeavesEveryQueryItsTimestamps) {
  sandbox.set("ZE_ENABLE_VALIDATION_LAYER", "0");
  for (const auto& [job, expected] :
       Rows{{"free-order", "3 10000 30000 60000"},
            {"counter-events-with-timestamps", "5 10000 50000 150000"},
            {"resets-on-device", "4 10000 40000 100000"},
            {"synchronous", "2 10000 20000 30000"}}) {
    EXPECT_EQ(record({ZE_APP, job}).out, run({ZE_APP, job}).out) << job;
    EXPECT_EQ(times(), expected) << job;
    EXPECT_THAT(report()["notes"], IsEmpty()) << job;
  }
  EXPECT_EQ(record({ZE_APP, "counter-events"}).out, "barriers 0 flushes 0\n");
  EXPECT_EQ(rows("kernels"), (Rows{{"reverse", "5 5"}}));
}

TEST_F(RunLevelZero, NoKernelOfOursGoesToAnEngineThatOnlyCopies) {
  EXPECT_EQ(record({ZE_APP, "resets-on-copy-engine"}).out, "");
}

TEST_F(RunLevelZero, OnPvcAKernelKeepsTheFenceThatItsEventAsksFor) {
  sandbox.set("ZE_ENABLE_VALIDATION_LAYER", "0");
  sandbox.set("ZE_STANDIN_IP_VERSION", "30f0007");
  EXPECT_THAT(record({ZE_APP, "fences"}).out, HasSubstr("fenced 5\n"));
  EXPECT_EQ(rows("kernels"), (Rows{{"reverse", "5 5"}}));
}

TEST_F(RunLevelZero, AGraphsLaunchesAreCountedAtEachReplayAndItIsTimedAsAWhole) {
  sandbox.set("ZE_ENABLE_VALIDATION_LAYER", "0");
  const Outcome outcome = record({ZE_APP, "graph"});
  EXPECT_EQ(outcome.out, run({ZE_APP, "graph"}).out);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("signals 3\n"), HasSubstr("launches 301\n")));
  EXPECT_EQ(rows("kernels"), (Rows{{"reverse", "301 1"}}));
  EXPECT_EQ(rows("other_commands", {"calls", "timed", "max_ns"}),
            (Rows{{"zeCommandListAppendGraphExt", "100 100 1000000"}}));
}

TEST_F(RunLevelZero, ACloneableListIsTimedAsAWhole) {
  sandbox.set("ZE_ENABLE_VALIDATION_LAYER", "0");
  EXPECT_EQ(record({ZE_APP, "cloneable"}).out, "");
  EXPECT_EQ(rows("kernels"), (Rows{{"reverse", "6 0"}}));
  EXPECT_EQ(rows("other_commands", {"calls", "min_ns", "total_ns"}),
            (Rows{{"zeCommandQueueExecuteCommandLists", "3 30000 210000"}}));
}

TEST_F(RunLevelZero, AnOldDriverStillTakesAListWithACooperativeKernel) {
  EXPECT_EQ(record({ZE_APP, "cooperative"}).out, "status 0\n");
  EXPECT_EQ(rows("kernels"), (Rows{{"reverse", "1 1"}}));
}

TEST_F(RunLevelZero, TransfersBarriersAndIndirectLaunches) {
  EXPECT_EQ(record({ZE_APP, "transfers"}).out, "");
  EXPECT_EQ(rows("transfers", {"total_ns", "bytes", "direction"}),
            (Rows{{"zeCommandListAppendMemoryCopy(M2D)", "10000 100 to_device"},
                  {"zeCommandListAppendMemoryFill(D)", "20000 400 within_device"},
                  {"zeCommandListAppendImageCopyFromMemory(M2I)", "30000 128 to_device"}}));
  EXPECT_EQ(times(), "1 40000 40000 40000");
  EXPECT_EQ(rows("other_commands"), (Rows{{"zeCommandListAppendBarrier", "1 1"}}));
}

TEST_F(RunLevelZero, PartOfAListIsTimedAndAnUntracedLaunchKeepsItsOwnTimestamps) {
  EXPECT_EQ(record({ZE_APP, "partial"}, {"-q", "--exclude", "reverse"}).out, "ticks 384\n");
  EXPECT_EQ(rows("transfers", {"total_ns"}), (Rows{{"zeCommandListAppendMemoryFill(D)", "10000"}}));
}

TEST_F(RunLevelZero, TilesHaveRowsOnRequest) {
  record({ZE_APP, "tiles"});
  EXPECT_EQ(times(), "100 10000 1000000 50500000");
  EXPECT_THAT(oclze({"report", "r", "--by-tile", "--csv"}).out,
              AllOf(testing::ContainsRegex("reverse,100,100,25250000,[^\n]*false,,,,0,"),
                    testing::ContainsRegex("reverse,100,100,50500000,[^\n]*false,,,,1,")));
}

TEST_F(Run, ALinkedModuleIsDumpedWithEachInputAndItsConstants) {
  const std::string saxpy = OCLZE_SOURCE_DIR "/examples/saxpy.spv";
  EXPECT_EQ(record({ZE_APP, "link", saxpy}, {"--simulate", "tgllp", "--dump"}).out, "linked 0\n");
  const fs::path build = only_entry("r/dump/kernels/saxpy");
  const json linked = json::parse(read(build / "manifest.json")).at("linked_inputs");
  EXPECT_EQ(linked, json::parse(R"([{"input": "linked-0-il.spv", "options": "-ze-opt-level=1",
      "specialization_constants": [{"id": 7, "size": 4, "bits": 5}]}])"));
  EXPECT_EQ(read(build / "il.spv"), read(saxpy));
  EXPECT_EQ(read(build / "linked-0-il.spv"), read(OCLZE_SOURCE_DIR "/tests/support/kernels.spv"));
  EXPECT_THAT(oclze_json({"inspect", build})["kernels"], SizeIs(4));
}

TEST_F(Run, LevelZeroIsCountedAndDumpedOnASimulatedGpu) {
  record({ZE_APP, "immediate"}, {"--simulate", "dg2"});
  EXPECT_EQ(rows("kernels"), (Rows{{"reverse", "100 0"}}));
  record({ZE_APP, "overlapping"}, {"--simulate", "tgllp"});
  EXPECT_EQ(rows("kernels"), (Rows{{"reverse", "7 0"}}));

  EXPECT_EQ(record({ZE_LAUNCH}, {"--simulate", "pvc", "--dump"}).status, 0);
  EXPECT_EQ(rows("kernels"), (Rows{{"saxpy", "20 0"}}));
  const std::string build = report()["kernels"][0]["builds"].at(0);
  EXPECT_THAT(names_in("r/dump/builds/" + build), Contains("saxpy.isa"));
}

}  // namespace
}  // namespace oclze::test
