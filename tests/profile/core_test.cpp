#include <thread>

#include "profile/scripted_work.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

using namespace std::chrono_literals;

class PendingLaunches : public testing::Test {
 protected:
  void add(Profiler& profiler, const char* name, std::function<bool()> finished,
           std::uint64_t queue = 0) {
    launch_scripted(
        profiler, name, [held = token, finished = std::move(finished)] { return finished(); },
        queue);
  }
  /// Counts the launches that the profiler still holds.
  long alive() const { return token.use_count() - 1; }

  std::shared_ptr<int> token = std::make_shared<int>();
};

TEST_F(PendingLaunches, AreCollectedWithoutSyncEvenBehindOneThatIsStuck) {
  Profiler profiler;
  add(profiler, "stuck", [] { return false; });
  long most_alive = 0;
  for (int i = 0; i < 10'000; ++i) {
    add(profiler, "quick", [] { return true; });
    most_alive = std::max(most_alive, alive());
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

TEST_F(PendingLaunches, OfQueuesThatAreNeverUsedAgainAreCollectedToo) {
  Profiler profiler;
  long most_alive = 0;
  for (std::uint64_t queue = 0; queue < 10'000; ++queue) {
    add(
        profiler, "k", [] { return true; }, queue);
    most_alive = std::max(most_alive, alive());
  }
  EXPECT_LT(most_alive, 200);
  EXPECT_EQ(profiler.query("k")->time->count, 10'000U);
}

TEST_F(PendingLaunches, OfThreadsThatTakeTurnsKeepTheirOrder) {
  Profiler profiler;
  std::atomic<int> turn = 0;
  const auto play = [&](int first) {
    for (int own = first; own < 400; own += 2) {
      while (turn != own) std::this_thread::yield();
      for (int i = 0; i < 3; ++i)
        add(profiler, std::to_string(1000 + 3 * own + i).c_str(), [] { return true; });
      ++turn;
    }
  };
  std::jthread other(play, 1);
  play(0);
  other.join();
  EXPECT_THAT(profiler.records(), SizeIs(1200));
  EXPECT_TRUE(std::ranges::is_sorted(profiler.records(), {}, &ProfileRecord::name));
}

TEST_F(PendingLaunches, PastTheCapAreCountedButNotTimed) {
  Profiler profiler({.max_pending = 10});
  bool finished = false;
  for (int i = 0; i < 25; ++i) add(profiler, "k", [&] { return finished; });
  EXPECT_EQ(alive(), 10);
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
    EXPECT_EQ(alive(), 0);
    add(profiler, "k", [] { return false; });
  }
  EXPECT_EQ(alive(), 0);
}

}  // namespace
}  // namespace oclze::test
