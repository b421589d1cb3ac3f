#include "profile/aggregator.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

void launch(Aggregator& aggregator, const std::string& name, std::uint64_t ns, std::size_t size = 1,
            std::uint64_t program = 0) {
  aggregator.add_duration(
      name, ns,
      aggregator.add_call({.name = name, .shape = LaunchShape{size}}, {.program = program}));
}

TEST(Aggregator, AColdFirstLaunchDoesNotDecideTheRanking) {
  Aggregator aggregator;
  launch(aggregator, "cheap", 1'700'000'000);
  for (int i = 0; i < 9; ++i) launch(aggregator, "cheap", 10);
  for (int i = 0; i < 10; ++i) launch(aggregator, "costly", 5000);
  launch(aggregator, "once", 400);

  const auto ranked = aggregator.ranked();
  ASSERT_THAT(ranked, SizeIs(3));
  EXPECT_EQ(ranked[0].name + ranked[1].name + ranked[2].name, "costlyoncecheap");
  EXPECT_EQ(ranked[0].cold_ns, std::nullopt);
  EXPECT_EQ(ranked[2].cold_ns, 1'700'000'000U);
  EXPECT_EQ(ranked[2].warm->total_ns, 90U);
  EXPECT_EQ(ranked[2].time->total_ns, 1'700'000'090U);
}

TEST(Aggregator, ALaunchIsColdOnlyAgainstOthersOfItsProgramAndShape) {
  Aggregator aggregator;
  for (const char* name : {"shrinking", "namesakes", "mixed", "second"})
    launch(aggregator, name, 5000);
  launch(aggregator, "second", 7000, 1, 2);
  for (std::uint64_t i = 0; i < 20; ++i) {
    launch(aggregator, "shrinking", 10, 2);
    launch(aggregator, "namesakes", 10, 1, 2);
    launch(aggregator, "mixed", i % 4 == 0 ? 5000 : 10);
    launch(aggregator, "second", 10, 1, 2);
  }
  for (const char* name : {"shrinking", "namesakes", "mixed"})
    EXPECT_EQ(aggregator.query(name)->cold_ns, std::nullopt) << name;
  EXPECT_EQ(aggregator.query("second")->cold_ns, 7000U);
}

TEST(Aggregator, TheFirstLaunchMayFinishLast) {
  Aggregator aggregator;
  const Likeness first = aggregator.add_call({.name = "k", .shape = LaunchShape{1}});
  launch(aggregator, "k", 10);
  aggregator.add_duration("k", 5000, first);
  EXPECT_EQ(aggregator.query("k")->cold_ns, 5000U);
}

}  // namespace
}  // namespace oclze::test
