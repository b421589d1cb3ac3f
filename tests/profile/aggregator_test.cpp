#include "profile/aggregator.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

void launch(Aggregator& aggregator, std::string_view name, std::uint64_t ns) {
  aggregator.add_duration(name, ns, aggregator.add_call(name));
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

TEST(Aggregator, TheFirstLaunchMayFinishLast) {
  Aggregator aggregator;
  const bool first = aggregator.add_call("k");
  launch(aggregator, "k", 10);
  aggregator.add_duration("k", 5000, first);
  EXPECT_EQ(aggregator.query("k")->cold_ns, 5000U);
}

}  // namespace
}  // namespace oclze::test
