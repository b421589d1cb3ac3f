#include <sys/wait.h>
#include <unistd.h>

#include <semaphore>
#include <thread>

#include "base/fork_safe_mutex.hpp"
#include "dump/manifest.hpp"
#include "dump/sample_build.hpp"
#include "profile/scripted_work.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

/// Says whether `job` gives true in a forked child, without hanging.
bool works_in_child(const std::function<bool()>& job) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(10);
    _exit(job() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

/// Forks again and again while two threads keep doing the same job.
void expect_children_work(const std::function<bool()>& job) {
  const auto repeat = [&](const std::stop_token& stop) {
    while (!stop.stop_requested()) job();
  };
  const std::jthread first(repeat);
  const std::jthread second(repeat);
  for (int i = 0; i < 100; ++i) ASSERT_TRUE(works_in_child(job)) << i;
}

TEST(Fork, AChildNeverSeesHalfOfAChangeWhicheverWayMutexesNest) {
  ForkSafeMutex outer;
  ForkSafeMutex inner;
  std::atomic<int> open_changes = 0;
  expect_children_work([&] {
    const std::lock_guard first(outer);
    const bool was_whole = open_changes++ == 0;
    { const std::lock_guard second(inner); }
    --open_changes;
    return was_whole;
  });
}

TEST(Fork, GoesOnPastAHolderThatIsStuck) {
  ForkSafeMutex mutex;
  std::binary_semaphore held(0);
  std::binary_semaphore forked(0);
  const std::jthread stuck([&] {
    const std::lock_guard lock(mutex);
    held.release();
    forked.acquire();
  });
  held.acquire();
  EXPECT_TRUE(works_in_child([&] {
    const std::lock_guard lock(mutex);
    return true;
  }));
  forked.release();
}

TEST(Fork, AChildCanUseAProfilerThatOtherThreadsWereUsing) {
  Profiler profiler;
  expect_children_work([&] {
    profiler.insert("span", 5);
    return profiler.sync().ok();
  });
}

TEST(Fork, AChildCanDateAManifestWhileOtherThreadsWere) {
  const dump::Build build = sample_build();
  const auto date = [&] {
    const std::string manifest = dump::manifest_of({.build = build});
    return manifest.substr(manifest.find("built_at") + 12, 20);
  };
  expect_children_work([&] { return date().ends_with('Z'); });

  std::tm parts{};
  ASSERT_NE(strptime(date().c_str(), "%FT%TZ", &parts), nullptr);
  EXPECT_LE(std::abs(std::difftime(timegm(&parts), std::time(nullptr))), 60);
}

TEST(Fork, AChildLeavesItsParentsUnfinishedLaunchesAlone) {
  Profiler profiler;
  launch_scripted(profiler, "k", [parent = getpid()] {
    if (getpid() != parent) std::abort();
    return false;
  });
  EXPECT_TRUE(works_in_child([&] {
    return profiler.sync().ok() && profiler.count_table().find("was forked") != std::string::npos;
  }));
  EXPECT_THAT(profiler.count_table(), HasSubstr("Still running"));
}

}  // namespace
}  // namespace oclze::test
