#include "tools/run/fixture.hpp"

namespace oclze::test {
namespace {

/// So that none is drawn, and the counts are certain.
const std::vector<std::string> first_only{"-q", "--sample", "4294967295"};

TEST_F(Run, SamplingCountsEveryLaunchAndTimesAboutOneInN) {
  record({OCL_APP, "threads"}, {"--sample", "16"});
  const json document = report();
  const json& add = document["kernels"].at(0);
  EXPECT_EQ(add["calls"], 8000);
  EXPECT_THAT(add["timed"].get<int>(), AllOf(testing::Gt(350), testing::Lt(800)));
  EXPECT_EQ(add["estimated"], true);
  EXPECT_GT(add["total_ns"], add["timed_total_ns"]);
  EXPECT_GT(add["margin_ns"], 0);
  EXPECT_THAT(document["unfinished"], IsEmpty());
}

TEST_F(Run, AutomaticSamplingPassesOverMostShortLaunchesAndEstimatesThem) {
  sandbox.set("OCL_ICD_VENDORS", IDLE_DRIVER);
  EXPECT_EQ(record({OCL_APP, "crowd"}, {"--sample", "auto"}).status, 0);
  EXPECT_EQ(rows("kernels", {"calls", "total_ns", "estimated"}),
            (Rows{{"add", "100000 100000 true"}}));
  EXPECT_LT(report()["kernels"].at(0)["timed"], 25'000);
  const Outcome gate = oclze({"diff", "r", "r", "--fail-on", "total:5"});
  EXPECT_EQ(gate.status, 1);
  EXPECT_THAT(gate.err, HasSubstr("record it without sampling"));
}

TEST_F(Run, OnlyAutomaticSamplingPassesOverTransfersAndItKeepsTheirBytes) {
  record({OCL_APP, "many-reads"}, {"--sample", "64"});
  EXPECT_EQ(rows("transfers", {"timed", "bytes", "estimated"}),
            (Rows{{"clEnqueueReadBuffer", "20000 680000 false"}}));
  record({OCL_APP, "many-reads"}, {"--sample", "auto"});
  EXPECT_EQ(rows("transfers", {"calls", "bytes", "estimated", "unfinished"}),
            (Rows{{"clEnqueueReadBuffer", "20000 680000 true 0"}}));
  const json reads = report()["transfers"].at(0);
  EXPECT_NEAR(reads["bytes_per_second"].get<double>() * reads["total_ns"].get<double>() / 1e9,
              680'000, 10);
}

TEST_F(Run, ASampledProgramNoticesNothingAndItsFewLaunchesAreExact) {
  EXPECT_EQ(record({OCL_APP, "plain"}, first_only).out, run({OCL_APP, "plain"}).out);
  EXPECT_EQ(rows("kernels", {"timed", "estimated", "margin_ns"}),
            (Rows{{"add", "5 false null"}, {"add2", "3 false null"}}));
}

TEST_F(Run, ACrashNamesALaunchThatWasPassedOverButNoneThatWasWaitedFor) {
  for (const char* way : {"finish", "read"}) {
    record({OCL_APP, "die", way, "SIGKILL"}, first_only);
    EXPECT_EQ(rows("kernels"), (Rows{{"add", "100 16"}, {"add2", "3 0"}})) << way;
    EXPECT_EQ(rows("unfinished", {"count"}), (Rows{{"add2", "3"}})) << way;
  }
  record({OCL_APP, "stuck"}, first_only);
  EXPECT_EQ(rows("unfinished", {"count"}), (Rows{{"add", "2"}}));
  record({OCL_APP, "late-fault"}, first_only);
  EXPECT_EQ(rows("kernels"), (Rows{{"fault", "101 16"}}));
  EXPECT_EQ(rows("unfinished", {"count"}), (Rows{{"fault", "1"}}));
}

TEST_F(Run, ANormalExitLeavesNoPassedOverLaunchInFlight) {
  record({OCL_APP, "wait-for-event"}, first_only);
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "100 16"}}));
  EXPECT_THAT(report()["unfinished"], IsEmpty());
}

TEST_F(Run, ThreadsThatShareAQueueAreSampledToo) {
  sandbox.set("OCL_ICD_VENDORS", IDLE_DRIVER);
  EXPECT_EQ(record({OCL_APP, "crowd"}, {"--sample", "64"}).status, 0);
  EXPECT_EQ(rows("kernels", {"calls", "total_ns"}), (Rows{{"add", "100000 100000"}}));
  EXPECT_THAT(report()["unfinished"], IsEmpty());
}

TEST_F(Run, EveryReportMarksItsEstimates) {
  record({OCL_APP, "wait-for-event"}, first_only);
  EXPECT_THAT(
      oclze({"report", "r", "--submission"}).out,
      AllOf(testing::ContainsRegex("100 +16 +100.0% +~"), testing::ContainsRegex("100 +~")));
  EXPECT_THAT(oclze({"report", "r", "--csv"}).out,
              AllOf(HasSubstr("direction,estimated,margin_ns,"),
                    testing::ContainsRegex("kernel,add,100,16,[0-9,]+,true,[0-9]+,")));
  const Outcome pti = oclze({"report", "r", "--pti"});
  EXPECT_THAT(pti.out, testing::ContainsRegex("add, +100,"));
  EXPECT_THAT(pti.err, HasSubstr("are estimates"));
}

TEST_F(Run, LevelZeroSamplesImmediateListsAndTimesRegularOnesInFull) {
  sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
  EXPECT_EQ(record({ZE_APP, "immediate"}, first_only).out, run({ZE_APP, "immediate"}).out);
  // The nth takes n times 10 us, so launches 2 to 16 have a mean of 90 us.
  EXPECT_EQ(rows("kernels", {"calls", "timed", "timed_total_ns", "total_ns"}),
            (Rows{{"reverse", "100 16 1360000 8920000"}}));
  // The 84 others were never seen to finish, so the margin covers that none of them ran.
  EXPECT_GT(report()["kernels"].at(0)["margin_ns"], 84 * 90'000);
  record({ZE_APP, "regular"}, first_only);
  EXPECT_EQ(rows("kernels", {"timed", "total_ns"}), (Rows{{"reverse", "7 280000"}}));
}

TEST_F(Run, ASampleIsAPositiveWholeNumber) {
  for (const char* bad : {"0", "-1", "1.5", "1/64", "4294967296", ""}) {
    const Outcome outcome = record({"true"}, {"--sample", bad});
    EXPECT_EQ(outcome.status, 2) << bad;
    EXPECT_THAT(outcome.err, HasSubstr("a whole number from 1"));
  }
  sandbox.set("OCLZE_RECORD_SAMPLE", "often");
  EXPECT_THAT(record({OCL_APP, "wait-for-event"}, {}).err, HasSubstr("often is taken as 1"));
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "100 100"}}));
}

}  // namespace
}  // namespace oclze::test
