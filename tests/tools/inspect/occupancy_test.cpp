#include "inspect/occupancy.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

std::pair<double, std::string_view> occupancy(const char* target, std::uint32_t simd,
                                              std::uint32_t registers, std::uint64_t local_kib,
                                              std::optional<std::uint64_t> group_size) {
  const auto estimate =
      inspect::estimate_occupancy({.target = target,
                                   .platform = inspect::platform_named(target),
                                   .resources = {simd, registers, local_kib * 1024},
                                   .group_size = group_size});
  return {estimate.value().fraction, estimate->limit};
}

TEST(Occupancy, NamesWhatRunsOutFirst) {
  using testing::Pair;
  EXPECT_THAT(occupancy("dg2", 16, 128, 0, 256), Pair(1, ""));
  EXPECT_THAT(occupancy("pvc", 16, 256, 0, 64), Pair(0.5, "registers"));
  EXPECT_THAT(occupancy("ptl", 16, 128, 0, 16), Pair(0.8, "registers"));
  EXPECT_THAT(occupancy("tgllp", 16, 128, 0, 512), Pair(96.0 / 112, "group size"));
  // 17 KiB take 32 on dg2, and 24 on pvc.
  EXPECT_THAT(occupancy("dg2", 32, 128, 17, 64), Pair(8.0 / 128, "local memory"));
  EXPECT_THAT(occupancy("pvc", 32, 128, 17, 64), Pair(10.0 / 64, "local memory"));
  EXPECT_THAT(occupancy("sm_90", 32, 255, 0, 128), Pair(8.0 / 64, "registers"));
  EXPECT_THAT(occupancy("sm_90a", 32, 16, 0, 32), Pair(0.5, "group size"));
  EXPECT_THAT(occupancy("sm_90", 32, 16, 16, 64), Pair(26.0 / 64, "local memory"));
}

TEST(Occupancy, ACoreHasTheLocalMemoryOfItsGpu) {
  // Each group is one thread with 32 KiB.
  EXPECT_EQ(occupancy("bmg", 16, 128, 32, 16).first, 5.0 / 64);
  EXPECT_EQ(occupancy("ptl", 16, 128, 32, 16).first, 6.0 / 80);
  EXPECT_EQ(occupancy("mtl", 16, 128, 32, 16).first, 3.0 / 128);
  EXPECT_EQ(occupancy("lnl", 16, 128, 32, 16).first, 4.0 / 64);
}

TEST(Occupancy, TakesTheBestGroupSizeOrSaysNothing) {
  EXPECT_EQ(occupancy("dg2", 16, 128, 64, std::nullopt).first, 1);
  EXPECT_FALSE(inspect::estimate_occupancy({.target = "a CPU", .resources = {16, 128, 0}}));
  EXPECT_FALSE(
      inspect::estimate_occupancy({.target = "sm_90", .resources = {32, std::nullopt, 0}}));
  EXPECT_FALSE(inspect::estimate_occupancy({.target = "sm_90", .resources = {0, 0, 0}}));
}

}  // namespace
}  // namespace oclze::test
