#include <cmath>
#include <random>

#include "profile/sampler.hpp"
#include "profile/tables.hpp"
#include "profile/tally.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

/// One kernel's launches, of which the tally learns only what the sampler allows.
struct SampledKernel {
  explicit SampledKernel(std::uint32_t one_in, std::uint64_t seed = 1) : sampler(one_in, seed) {}

  void launch(std::uint64_t ns, std::uint8_t size_class = 0) {
    const Draw draw = sampler.draw(7, size_class);
    const bool first = true_ns == 0;
    tally.add_calls(draw);
    if (first) tally.expect_first(0);
    if (draw.pick != Pick::passed_over) tally.add_duration(ns, {0, first}, draw);
    true_ns += ns;
  }
  KernelStats stats() const { return Tally::summary("k", {{&tally}}); }

  Sampler sampler;
  Tally tally;
  std::uint64_t true_ns = 0;
};

TEST(Sampling, OneInOneTimesEverythingAndEstimatesNothing) {
  for (const std::uint32_t one_in : {0U, 1U}) {
    SampledKernel kernel(one_in);
    for (int i = 0; i < 100; ++i) kernel.launch(10);
    EXPECT_EQ(kernel.stats().time->count, 100U);
    EXPECT_FALSE(kernel.stats().estimate);
  }
}

TEST(Sampling, TimesTheFirstLaunchesOfEachKernelAndSize) {
  Sampler sampler(UINT32_MAX, 1);
  for (const auto& [kernel, size_class] : {std::pair{1000U, 5}, {2000U, 5}, {1000U, 9}}) {
    std::vector<Pick> expected(16, Pick::early);
    expected.front() = Pick::certain;
    expected.push_back(Pick::passed_over);
    for (const Pick pick : expected) {
      EXPECT_EQ(sampler.draw(kernel, static_cast<std::uint8_t>(size_class)).pick, pick);
    }
  }
}

TEST(Sampling, DrawsEachPlaceOfAnyPeriodEquallyOften) {
  for (const std::size_t period : {1U, 2U, 3U, 16U, 63U, 64U, 65U, 128U}) {
    Sampler sampler(64, period);
    std::vector<int> drawn(period);
    for (std::size_t i = 0; i < period * 64 * 100; ++i) {
      drawn[i % period] += sampler.draw(7, 0).pick == Pick::drawn ? 1 : 0;
    }
    EXPECT_THAT(drawn, testing::Each(AllOf(testing::Gt(55), testing::Lt(145)))) << period;
  }
}

TEST(Sampling, SteadyLaunchesOfTwoSizesAndAColdOneAddUpExactly) {
  SampledKernel kernel(64);
  kernel.launch(1'000'000'000, 1);
  for (int i = 0; i < 5000; ++i) kernel.launch(i % 64 == 0 ? 9000 : 100, i % 64 == 0 ? 20 : 1);
  const KernelStats stats = kernel.stats();
  EXPECT_EQ(stats.calls, 5001U);
  EXPECT_EQ(stats.estimate->passed_over + stats.time->count, 5001U);
  EXPECT_EQ(stats.estimate->total_ns, kernel.true_ns);
  const std::uint64_t estimated_ns = kernel.true_ns - stats.time->total_ns;
  EXPECT_EQ(stats.estimate->margin_ns, 250 * stats.estimate->passed_over + estimated_ns / 100);
  EXPECT_EQ(projected(stats, stats.warm)->total_ns, kernel.true_ns - 1'000'000'000);
}

TEST(Sampling, SlowFirstLaunchesDoNotStandForTheRest) {
  SampledKernel kernel(64);
  for (int i = 0; i < 5000; ++i) kernel.launch(i < 16 ? 900 : 100);
  EXPECT_EQ(kernel.stats().estimate->total_ns, kernel.true_ns);
}

TEST(Sampling, TheMarginHoldsTheTruthNineteenTimesInTwenty) {
  for (const int launches : {100, 2000}) {
    int held = 0;
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
      SampledKernel kernel(16, seed);
      std::minstd_rand random(seed + 1);
      for (int i = 0; i < launches; ++i) kernel.launch(100'000 + random() % 800'000);
      const Estimate estimate = *kernel.stats().estimate;
      const auto error = static_cast<std::int64_t>(estimate.total_ns - kernel.true_ns);
      held += static_cast<std::uint64_t>(std::abs(error)) <= *estimate.margin_ns ? 1 : 0;
    }
    EXPECT_THAT(held, AllOf(testing::Ge(368), testing::Le(398))) << launches;
  }
}

/// One kernel's launches under automatic sampling, on a clock that the launches move.
struct AutoSampledKernel {
  explicit AutoSampledKernel(std::uint64_t seed = 1) : sampler(sample_auto, seed) {}

  void launch(std::uint64_t ns, std::uint64_t idle_ns = 0) {
    const Draw draw = sampler.draw_by_length(kernel, 0, now_ns / 4'000'000 * 4'000'000);
    tally.add_calls(draw);
    if (draw.pick != Pick::passed_over) tally.add_duration(ns, {}, draw);
    if (draw.pick != Pick::passed_over && draw.ticket != 0) Sampler::learn(draw.ticket, ns);
    true_ns += ns;
    now_ns += ns + idle_ns;
  }
  KernelStats stats() const { return Tally::summary("k", {{&tally}}); }

  static inline std::uint64_t kernels = 0;
  std::uint64_t kernel = ++kernels;
  Sampler sampler;
  Tally tally;
  std::uint64_t true_ns = 0;
  std::uint64_t now_ns = 1'000'000'000;
};

TEST(AutomaticSampling, TimesEveryLaunchThatIsLongOrRare) {
  for (const auto& [ns, idle_ns] : {std::pair(1'000'000U, 0U), {4000U, 8'000'000U}}) {
    AutoSampledKernel kernel;
    for (int i = 0; i < 1000; ++i) kernel.launch(ns, idle_ns);
    EXPECT_EQ(kernel.stats().time->count, 1000U) << ns;
  }
}

TEST(AutomaticSampling, LoneEventsCostAboutHalfAPercentAtAnyLength) {
  for (const std::uint64_t ns : {5000U, 33'000U, 120'000U, 600'000U}) {
    AutoSampledKernel kernel;
    while (kernel.true_ns < 4'000'000'000) kernel.launch(ns);
    const KernelStats stats = kernel.stats();
    EXPECT_THAT(static_cast<double>(stats.time->count * 25'000) / 4e9,
                AllOf(testing::Gt(0.002), testing::Lt(0.008)))
        << ns;
    EXPECT_EQ(stats.estimate->total_ns, kernel.true_ns) << ns;
  }
}

TEST(AutomaticSampling, TheMarginHoldsTheTruthWhenAKernelChangesItsLength) {
  int held = 0;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    AutoSampledKernel kernel(seed);
    std::minstd_rand random(seed + 1);
    for (int i = 0; i < 12'000; ++i)
      kernel.launch((i < 9000 ? 10'000 : 150'000) + random() % 20'000);
    const Estimate estimate = *kernel.stats().estimate;
    const auto error = static_cast<std::int64_t>(estimate.total_ns - kernel.true_ns);
    held += static_cast<std::uint64_t>(std::abs(error)) <= *estimate.margin_ns ? 1 : 0;
  }
  EXPECT_GE(held, 180);
}

TEST(Sampling, TooFewTimesGiveNoMarginAndNoneNoEstimate) {
  Tally tally;
  tally.add_calls();
  tally.add_calls({Pick::passed_over});
  EXPECT_FALSE(Tally::summary("k", {{&tally}}).estimate);
  tally.add_duration(50, {0, true});
  EXPECT_EQ(Tally::summary("k", {{&tally}}).estimate->total_ns, 100U);
  EXPECT_EQ(Tally::summary("k", {{&tally}}).estimate->margin_ns, std::nullopt);
}

TEST(Sampling, TheTableRanksByEstimatesAndMarksThem) {
  SampledKernel frequent(UINT32_MAX);
  SampledKernel rare(UINT32_MAX);
  for (int i = 0; i < 900; ++i) frequent.launch(1000);
  for (int i = 0; i < 10; ++i) rare.launch(10'000);
  EXPECT_TRUE(costs_more(frequent.stats(), rare.stats()));
  EXPECT_THAT(
      render_statistics({frequent.stats(), rare.stats()}),
      AllOf(testing::ContainsRegex("900 +16 +90.0% +~900 us +230 us +1.00 us"),
            testing::ContainsRegex("10 +10.0% +100 us +10.0 us"), HasSubstr("margin of error")));
}

}  // namespace
}  // namespace oclze::test
