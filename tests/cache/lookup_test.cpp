#include "cache/lookup.hpp"
#include <sys/resource.h>

#include <atomic>
#include <latch>
#include <thread>

#include <oclze/warnings.hpp>

#include "cache/lock.hpp"
#include "cache/sample.hpp"
#include "support/process.hpp"

namespace oclze::test {
namespace {

class CacheLookup : public testing::Test {
 protected:
  /// Goes through the cache as a backend does.
  void build(
      std::string_view source = "s", const std::function<void()>& compile = [] {}) {
    const ProgramInput input{InputKind::source, source};
    cache::Lookup lookup(input, [] { return sample_compiler(); });
    if (lookup.find([](const cache::Entry& entry) { return entry == sample_entry(); })) return;
    ++compilations;
    compile();
    lookup.fill([] { return sample_entry(); });
  }

  /// Two programs, in a process that has not warned yet. Gives what it printed.
  std::string warnings_after(const std::function<void()>& prepare) {
    fs::permissions(".", fs::perms::all);
    const Outcome outcome = run_forked([&] {
      std::string warnings;
      set_warning_handler([&](std::string_view text) { warnings.append(text).append("\n"); });
      give_up_root();
      prepare();
      build("one");
      build("two");
      const rlimit some{4096, 4096};
      setrlimit(RLIMIT_FSIZE, &some);
      std::fputs(warnings.c_str(), stderr);
      return 0;
    });
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    return outcome.err;
  }

  Sandbox sandbox;
  CacheInUse cache;
  std::atomic<int> compilations = 0;
};

TEST_F(CacheLookup, ThreadsCompileOnce) {
  std::latch start(8);
  std::vector<std::jthread> threads(8);
  for (auto& thread : threads) {
    thread = std::jthread([&] {
      start.arrive_and_wait();
      build("s", [] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
    });
  }
  threads.clear();
  EXPECT_EQ(compilations, 1);
  EXPECT_EQ(cache.hits(), 7U);
  EXPECT_EQ(only_entry("c").extension(), ".program");
}

TEST_F(CacheLookup, AHeaderSavedDuringTheBuildKeepsItOut) {
  write("a.h", "1");
  build("#include <a.h>", [] { write("a.h", "2"); });
  EXPECT_THAT(names_in("c"), IsEmpty());
}

TEST_F(CacheLookup, AHolderThatNeverFinishesIsWaitedForOnlySoLong) {
  const auto take = [] { return must(cache::Lock::take("lock", std::chrono::milliseconds(5))); };
  auto holder = take();
  EXPECT_TRUE(holder);
  EXPECT_FALSE(take());
  EXPECT_THAT(names_in("."), ElementsAre("lock"));
  holder.reset();
  EXPECT_THAT(names_in("."), IsEmpty());
}

TEST_F(CacheLookup, AReadOnlyFolderWarnsOnceAndStillServes) {
  const auto warning = warnings_after([&] {
    build();
    fs::permissions("c", fs::perms(0500));
    build();
    if (cache.hits() != 1) throw std::runtime_error("no hit");
  });
  EXPECT_THAT(warning, HasSubstr("Permission denied"));
  EXPECT_THAT(names_in("c"), SizeIs(1));
  fs::permissions("c", fs::perms(0700));
}

TEST_F(CacheLookup, AFullFolderWarnsOnceAndKeepsNoHalfFile) {
  const auto warning = warnings_after([] {
    const rlimit nothing{0, 4096};
    setrlimit(RLIMIT_FSIZE, &nothing);
  });
  EXPECT_THAT(warning, HasSubstr("File too large"));
  EXPECT_THAT(names_in("c"), IsEmpty());
}

TEST_F(CacheLookup, ASharedFolderWarnsOnceAndIsLeftAlone) {
  const auto warning = warnings_after([] {
    fs::create_directory("c");
    fs::permissions("c", fs::perms::all);
  });
  EXPECT_THAT(warning, HasSubstr("other users"));
  EXPECT_THAT(names_in("c"), IsEmpty());
}

}  // namespace
}  // namespace oclze::test
