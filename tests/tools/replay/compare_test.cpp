#include "replay/compare.hpp"

#include <cmath>
#include <random>

#include "base/text.hpp"
#include "replay/ratio.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

template <class T>
replay::Difference difference_of(const char* type, const std::vector<T>& expected,
                                 const std::vector<T>& found,
                                 std::optional<double> tolerance = {}) {
  return replay::compare(as_text(expected), as_text(found),
                         replay::element_type_named(type).value(), tolerance)
      .value_or(replay::Difference{.is_tolerated = true});
}

TEST(CompareMemory, IntegersHaveNoToleranceAndKeepTheirSign) {
  const auto difference =
      difference_of<std::int16_t>("short4*", {5, -30000, 7}, {5, 30000, 8}, 1e9);
  EXPECT_FALSE(difference.is_tolerated);
  EXPECT_EQ(std::tuple(difference.first_index, difference.count, difference.largest_error,
                       difference.first_expected),
            std::tuple(1U, 2U, 60000, "-30000"));
  EXPECT_EQ(difference_of<std::uint64_t>("ulong", {UINT64_MAX}, {UINT64_MAX - 1}).largest_error, 1);
}

TEST(CompareMemory, ASumThatCancelsIsJudgedByItsLikeButASmallWrongValueIsNot) {
  EXPECT_TRUE(
      difference_of<float>("float", {100, 200, 1e-5F}, {100.001F, 200.001F, -1e-5F}).is_tolerated);
  EXPECT_FALSE(difference_of<float>("float", {100, 200, 1e-5F}, {100, 200, -1e-5F}).is_tolerated);
  EXPECT_FALSE(difference_of<float>("float", {3e38F, 1, 2}, {3.0001e38F, 2, 3}).is_tolerated);
  EXPECT_FALSE(difference_of<double>("double", {1}, {1 + 1e-7}).is_tolerated);
}

TEST(CompareMemory, NanEqualsNanAndNothingElse) {
  EXPECT_TRUE(difference_of<float>("float", {NAN, 0}, {-NAN, -0.0F}, 0).is_tolerated);
  for (const float odd : {NAN, INFINITY}) {
    EXPECT_FALSE(difference_of<float>("float", {1}, {odd}, 1e30).is_tolerated);
    EXPECT_FALSE(difference_of<float>("float", {odd}, {1}, 1e30).is_tolerated);
  }
}

TEST(CompareMemory, HalvesAndThePaddingOfThrees) {
  EXPECT_EQ(difference_of<std::uint16_t>("half", {0x3C00}, {0xC100}).first_found, "-2.5");
  EXPECT_EQ(difference_of<std::uint16_t>("bfloat16", {0x3F80}, {0x4020}).first_found, "2.5");
  EXPECT_EQ(difference_of<float>("float3*", {1, 2, 3, 4}, {1, 2, 3, 9}).count, 0U);
  EXPECT_FALSE(replay::element_type_named("integer*"));
}

TEST(RatioOfTimes, TheIntervalHoldsTheTrueRatio19TimesIn20) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): tests are seeded
  std::lognormal_distribution noise(10.0, 0.5);
  for (const std::size_t pairs : {6U, 15U, 51U}) {
    int held = 0;
    for (int i = 0; i < 2000; ++i) {
      std::vector<std::uint64_t> changed(pairs);
      std::vector<std::uint64_t> baseline(pairs);
      for (auto& ns : changed) ns = static_cast<std::uint64_t>(2 * noise(random));
      for (auto& ns : baseline) ns = static_cast<std::uint64_t>(noise(random));
      const replay::Ratio ratio = replay::ratio_of(changed, baseline).value();
      held += ratio.low <= 2 && ratio.high >= 2 ? 1 : 0;
    }
    EXPECT_THAT(held, AllOf(testing::Gt(1870), testing::Lt(1970))) << pairs;
  }
  EXPECT_FALSE(replay::ratio_of({1, 1, 1, 1, 1}, {2, 2, 2, 2, 2}));
}

}  // namespace
}  // namespace oclze::test
