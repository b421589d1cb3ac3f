#include "profile/distribution.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "support/property.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(Distribution, IsExactForFewValues) {
  Distribution distribution;
  EXPECT_EQ(distribution.summary(), std::nullopt);
  for (std::uint64_t i = 200; i > 0; --i) distribution.add(1'000'000 + i);
  const Durations all = *distribution.summary();
  EXPECT_THAT((std::array{all.count, all.total_ns, all.min_ns, all.mean_ns, all.median_ns,
                          all.p99_ns, all.max_ns}),
              ElementsAre(200, 200'020'100, 1'000'001, 1'000'100, 1'000'100, 1'000'198, 1'000'200));
}

TEST(Distribution, PercentilesOfManyValuesAreWithinTheStatedError) {
  EXPECT_PROPERTY([] {
    std::vector<std::uint64_t> values(any_in(500, 1500));
    std::mt19937_64 random(any_in(0, 1000));
    const std::uint64_t fewest_zeros = any_in(0, 60);
    Distribution distribution;
    for (auto& value : values) {
      value = random() >> (fewest_zeros + random() % (64 - fewest_zeros));
      distribution.add(value);
    }
    std::ranges::sort(values);
    const auto near = [&](std::uint64_t estimate, std::size_t percent) {
      const auto exact = static_cast<double>(values[(values.size() * percent + 99) / 100 - 1]);
      return std::abs(static_cast<double>(estimate) - exact) <= 0.004 * exact;
    };
    const Durations all = *distribution.summary();
    RC_ASSERT(near(all.median_ns, 50) && near(all.p99_ns, 99));
    RC_ASSERT(all.min_ns == values.front() && all.max_ns == values.back());
  });
}

TEST(Distribution, ATotalPast64BitsDoesNotWrap) {
  constexpr auto largest = std::numeric_limits<std::uint64_t>::max();
  Distribution distribution;
  distribution.add(largest);
  distribution.add(2);
  EXPECT_EQ(distribution.summary()->total_ns, largest);
}

}  // namespace
}  // namespace oclze::test
