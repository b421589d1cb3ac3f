#include <csignal>

#include "tools/run/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Run, AWaitTimesWhatItCoveredBehindAnyNumberOfUnfinishedLaunches) {
  for (const char* way : {"event", "barrier", "marker", "read", "other-queue"}) {
    EXPECT_EQ(record({OCL_WAITS_APP, "out-of-order", way}).status, 128 + SIGKILL) << way;
    EXPECT_EQ(rows("kernels"), (Rows{{"awaited", "3 3"}, {"blocked", "500 0"}})) << way;
  }
}

TEST_F(Run, AWaitListIsReadBeforeItsEventsCanBeReplacedOrReleased) {
  EXPECT_EQ(record({OCL_WAITS_APP, "released"}).status, 128 + SIGKILL);
  EXPECT_EQ(rows("transfers"), (Rows{{"clEnqueueReadBuffer", "1 1"}}));
  sandbox.set("OCL_ICD_VENDORS", OCL_STANDIN);
  sandbox.set("OCL_STANDIN_PLATFORMS", "graphics");
  EXPECT_EQ(record({OCL_WAITS_APP, "one-variable"}).status, 128 + SIGKILL);
  EXPECT_EQ(rows("kernels"), (Rows{{"awaited", "3 3"}, {"blocked", "500 0"}}));
}

TEST_F(Run, NoQuestionOfOursBlocksAProgramWhoseKernelWaitsForTheHost) {
  sandbox.set("OCL_ICD_VENDORS", OCL_STANDIN);
  sandbox.set("OCL_STANDIN_PLATFORMS", "graphics");
  EXPECT_EQ(record({OCL_WAITS_APP, "spinning"}).status, 128 + SIGKILL);
  EXPECT_EQ(rows("kernels"), (Rows{{"awaited", "3 3"}, {"blocked", "5000 0"}}));
  EXPECT_EQ(record({OCL_WAITS_APP, "spinning-until-exit"}).status, 0);
  EXPECT_EQ(rows("kernels"), (Rows{{"awaited", "3 3"}, {"blocked", "5000 5000"}}));
}

TEST_F(Run, ABlockingFreeIsAWait) {
  sandbox.set("OCL_ICD_VENDORS", OCL_STANDIN);
  sandbox.set("OCL_STANDIN_PLATFORMS", "cpu");
  EXPECT_EQ(record({OCL_WAITS_APP, "free"}).status, 128 + SIGKILL);
  EXPECT_EQ(rows("kernels"), (Rows{{"awaited", "3 3"}}));
}

}  // namespace
}  // namespace oclze::test
