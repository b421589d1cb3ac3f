#include "profile/core.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

Launch count(Shard& shard, const std::string& name, std::size_t size = 1,
             std::uint64_t program = 0) {
  const LaunchShape shape{size};
  const auto subject = std::make_shared<const Subject>(Subject{.name = name, .program = program});
  return shard.count(shard.site(subject, &shape), {}, 0);
}

oclze::Outcome taking(std::uint64_t ns) { return {Timestamps{.end_ns = ns}}; }

void launch(Profiler& profiler, const std::string& name, std::uint64_t ns, std::size_t size = 1,
            std::uint64_t program = 0) {
  const ProfilerCore::Lease shard(core_of(profiler));
  shard->finish(count(*shard, name, size, program), taking(ns));
}

TEST(ColdLaunches, AColdFirstLaunchDoesNotDecideTheRanking) {
  Profiler profiler;
  launch(profiler, "cheap", 1'700'000'000);
  for (int i = 0; i < 9; ++i) launch(profiler, "cheap", 10);
  for (int i = 0; i < 10; ++i) launch(profiler, "costly", 5000);
  launch(profiler, "once", 400);

  const auto ranked = profiler.statistics();
  ASSERT_THAT(ranked, SizeIs(3));
  EXPECT_EQ(ranked[0].name + ranked[1].name + ranked[2].name, "costlyoncecheap");
  EXPECT_EQ(ranked[0].cold_ns, std::nullopt);
  EXPECT_EQ(ranked[2].cold_ns, 1'700'000'000U);
  EXPECT_EQ(ranked[2].warm->total_ns, 90U);
  EXPECT_EQ(ranked[2].time->total_ns, 1'700'000'090U);
}

TEST(ColdLaunches, ALaunchIsColdOnlyAgainstOthersOfItsProgramAndShape) {
  Profiler profiler;
  for (const char* name : {"shrinking", "namesakes", "mixed", "second"})
    launch(profiler, name, 5000);
  launch(profiler, "second", 7000, 1, 2);
  for (std::uint64_t i = 0; i < 20; ++i) {
    launch(profiler, "shrinking", 10, 2);
    launch(profiler, "namesakes", 10, 1, 2);
    launch(profiler, "mixed", i % 4 == 0 ? 5000 : 10);
    launch(profiler, "second", 10, 1, 2);
  }
  for (const char* name : {"shrinking", "namesakes", "mixed"})
    EXPECT_EQ(profiler.query(name)->cold_ns, std::nullopt) << name;
  EXPECT_EQ(profiler.query("second")->cold_ns, 7000U);
}

TEST(ColdLaunches, TheFirstLaunchMayFinishLast) {
  Profiler profiler;
  const ProfilerCore::Lease shard(core_of(profiler));
  Launch first = count(*shard, "k");
  launch(profiler, "k", 10);
  shard->finish(std::move(first), taking(5000));
  EXPECT_EQ(profiler.query("k")->cold_ns, 5000U);
}

}  // namespace
}  // namespace oclze::test
