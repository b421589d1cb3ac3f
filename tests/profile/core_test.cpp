#include "profile/core.hpp"

#include <functional>

#include "support/results.hpp"

namespace oclze::test {
namespace {

using namespace std::chrono_literals;

/// Work that takes 5 ns, and is over when a function says so.
class ScriptedWork final : public PendingWork {
 public:
  ScriptedWork(std::function<bool()> finished, int& alive)
      : finished_(std::move(finished)), alive_(++alive) {}
  ~ScriptedWork() override { --alive_; }

  bool collect(ProfileRecord& record) override {
    if (!finished_()) return false;
    record.duration_ns = 5;
    return true;
  }
  void flush() override {}

 private:
  std::function<bool()> finished_;
  int& alive_;
};

class PendingLaunches : public testing::Test {
 protected:
  void add(Profiler& profiler, const char* name, std::function<bool()> finished) {
    core_of(profiler).add({.name = name},
                          std::make_unique<ScriptedWork>(std::move(finished), alive));
  }

  int alive = 0;
};

TEST_F(PendingLaunches, AreCollectedWithoutSyncEvenBehindOneThatIsStuck) {
  Profiler profiler;
  add(profiler, "stuck", [] { return false; });
  int most_alive = 0;
  for (int i = 0; i < 10'000; ++i) {
    add(profiler, "quick", [] { return true; });
    most_alive = std::max(most_alive, alive);
  }
  EXPECT_LT(most_alive, 100);
  EXPECT_EQ(profiler.query("quick")->time->count, 10'000U);
}

TEST_F(PendingLaunches, AreEachAskedAboutAFewTimesOnly) {
  Profiler profiler;
  int questions = 0;
  for (int i = 0; i < 10'000; ++i) add(profiler, "slow", [&] { return ++questions < 0; });
  EXPECT_LT(questions, 20'000);
}

TEST_F(PendingLaunches, PastTheCapAreCountedButNotTimed) {
  Profiler profiler({.max_pending = 10});
  bool finished = false;
  for (int i = 0; i < 25; ++i) add(profiler, "k", [&] { return finished; });
  EXPECT_EQ(alive, 10);
  finished = true;
  EXPECT_EQ(profiler.query("k")->calls, 25U);
  EXPECT_EQ(profiler.query("k")->time->count, 10U);
  EXPECT_THAT(profiler.count_table(), HasSubstr("15 launches: more than max_pending"));
}

TEST_F(PendingLaunches, ThatHaveFinishedDoNotCountTowardsTheCap) {
  Profiler profiler({.max_pending = 16});
  int launched = 0;
  for (; launched < 1000; ++launched) {
    add(profiler, "k", [&launched, own = launched] { return launched > own + 14; });
  }
  launched += 14;
  EXPECT_EQ(profiler.query("k")->time->count, 1000U);
}

TEST_F(PendingLaunches, OutliveATimeoutAndKeepTheirOrder) {
  Profiler profiler;
  bool finished = false;
  add(profiler, "first", [&] { return finished; });
  add(profiler, "second", [] { return true; });
  EXPECT_EQ(must_fail(profiler.sync(2ms)).kind, ErrorKind::timeout);
  EXPECT_THAT(profiler.count_table(), HasSubstr("Still running: 1 launch."));
  finished = true;
  must(profiler.sync(std::chrono::milliseconds::max()));
  EXPECT_EQ(profiler.records().front().name, "first");
}

TEST_F(PendingLaunches, MayCallBackIntoTheProfiler) {
  Profiler profiler;
  add(profiler, "k", [&] {
    EXPECT_EQ(profiler.query("k")->calls, 1U);
    profiler.clear();
    add(profiler, "later", [] { return false; });
    return true;
  });
  must(profiler.sync(0ms));  // It does not wait for what was launched after it began.
  EXPECT_EQ(profiler.query("k"), std::nullopt);
  EXPECT_EQ(profiler.query("later")->calls, 1U);
}

TEST_F(PendingLaunches, AreLetGoOfByClearAndByTheDestructor) {
  {
    Profiler profiler;
    add(profiler, "k", [] { return false; });
    profiler.clear();
    EXPECT_EQ(alive, 0);
    add(profiler, "k", [] { return false; });
  }
  EXPECT_EQ(alive, 0);
}

}  // namespace
}  // namespace oclze::test
