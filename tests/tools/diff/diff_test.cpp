#include "diff/diff.hpp"

#include <algorithm>
#include <random>

#include "trace/sample.hpp"

namespace oclze::test {
namespace {

using inspect::Kernel;
using Verdict = diff::TimeChange::Verdict;

Kernel kernel(const char* name, const char* options, std::optional<std::uint64_t> spill = 0,
              std::uint64_t source = 1) {
  return {.symbol = name,
          .target = "dg2",
          .resources = {.spill_bytes = spill},
          .options = options,
          .source = source};
}

TEST(Matching, GoesByNameAndOptionsInAnyOrder) {
  inspect::Kernels before{kernel("k", "-DA -DN=1"), kernel("k", "-DB -DN=1", 64),
                          kernel("k", "-DC", 0, 7), kernel("k", "-DC", 32, 8), kernel("gone", "")};
  inspect::Kernels after{kernel("k", " -DA  -DN=1"), kernel("k", "-DB -DN=2", 64),
                         kernel("k", "-DC", 0, 7), kernel("k", "-DC", 32, 9), kernel("fresh", "")};
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    std::ranges::shuffle(before, random);
    std::ranges::shuffle(after, random);
    diff::Diff diff{diff::match(before, after)};
    EXPECT_EQ(diff_text(diff),
              "+ fresh on dg2\n- gone on dg2\n~ k on dg2\n    source: changed\n"
              "~ k on dg2\n    options: '-DB -DN=1' -> '-DB -DN=2'\n\n"
              "Kernels: 1 added, 1 removed, 2 changed, 2 unchanged\n");
    EXPECT_THAT(diff::Gates{true}.check(diff), IsEmpty());
  }
}

TEST(Matching, PairsATunersThousandsOfChangedBuilds) {
  inspect::Kernels before;
  inspect::Kernels after;
  for (int i = 0; i < 2000; ++i) {
    before.push_back(kernel("k", ("-DN=" + std::to_string(i)).c_str(), i, 1));
    after.push_back(kernel("k", ("-DN=" + std::to_string(i)).c_str(), i, 2));
  }
  const auto pairs = diff::match(before, after);
  EXPECT_THAT(pairs, SizeIs(2000));
  for (const auto& pair : pairs) ASSERT_THAT(pair.changes(), ElementsAre("source"));
}

TEST(Gates, SpillsTripWhenTheyGrowOrArriveAndUnknownOnesAreSaid) {
  diff::Diff diff{
      diff::match({kernel("less", "", 64), kernel("more", "", 64)},
                  {kernel("less", "", 32), kernel("more", "", 65), kernel("new", "", 1)})};
  EXPECT_THAT(diff::Gates{true}.check(diff),
              ElementsAre("more spills 65 bytes on dg2, up from 64", "new spills 1 bytes on dg2"));
  diff::Diff unknown{diff::match({kernel("k", "")}, {kernel("k", "", std::nullopt)})};
  EXPECT_THAT(diff::Gates{true}.check(unknown), ElementsAre(HasSubstr("only the old side")));
  EXPECT_THAT(unknown.notes, ElementsAre(HasSubstr("no longer known")));
  diff::Diff on_cpu{diff::match({kernel("k", "", std::nullopt)}, {kernel("k", "", std::nullopt)})};
  EXPECT_THAT(diff::Gates{true}.check(on_cpu), IsEmpty());
  EXPECT_THAT(on_cpu.notes, ElementsAre(HasSubstr("checked nothing")));
  diff::Diff unsure{diff::match({kernel("k", "", std::nullopt)}, {kernel("k", "", 8)})};
  unsure.more_builds_fail = true;
  EXPECT_THAT(diff::Gates{true}.check(unsure),
              ElementsAre(HasSubstr("more builds fail"), HasSubstr("before is not known")));
}

TEST(Gates, AreTakenAsPeopleTypeThem) {
  for (const char* text : {"time:2.5", " Time: 2.5 % ", "time:2.5%"}) {
    diff::Gates gates;
    must(gates.add(text));
    EXPECT_EQ(gates.time_percent, 2.5);
  }
  for (const char* text : {"", "time", "time:", "time:2,5", "time:-1", "time:nan", "spill"}) {
    EXPECT_FALSE(diff::Gates().add(text)) << text;
  }
}

class TimeDiff : public testing::Test {
 protected:
  struct Batch {
    int launches;
    std::uint64_t ns;
    std::size_t size = 64;
  };

  /// A cold launch, and then each batch with up to `noise` more than its time.
  void record(const char* folder, std::initializer_list<Batch> batches, double noise) {
    const auto file = must(new_process(folder, 0));
    trace::ThreadWriter writer(*file);
    std::uint64_t cold_ns = 1'000'000'000;
    for (const Batch& batch : batches) {
      const auto site = [&] {
        return std::optional(trace::Site{.name = "k", .shape = LaunchShape{batch.size}});
      };
      for (int i = 0; i < batch.launches; ++i) {
        const double ns =
            static_cast<double>(batch.ns) * std::uniform_real_distribution(1.0, 1 + noise)(random);
        writer.add_command(batch.size, site, 1)
            .set_times({1, 1, 1, 1 + static_cast<std::uint64_t>(ns) + std::exchange(cold_ns, 0)});
      }
    }
  }

  diff::Diff compare(std::initializer_list<Batch> before, std::initializer_list<Batch> after,
                     double noise) {
    fs::remove_all("old");
    fs::remove_all("new");
    record("old", before, noise);
    record("new", after, noise);
    return must(diff::compare("old", "new", {}));
  }

  Verdict verdict(std::initializer_list<Batch> before, std::initializer_list<Batch> after,
                  double noise) {
    return compare(before, after, noise).times.at("k").verdict;
  }

  Sandbox sandbox;
  std::mt19937 random{1};
};

TEST_F(TimeDiff, AChangeIsRealOnlyBeyondNoise) {
  EXPECT_EQ(verdict({{100, 100'000}}, {{100, 108'000}}, 0.03), Verdict::slower);
  EXPECT_EQ(verdict({{100, 108'000}}, {{100, 100'000}}, 0.03), Verdict::faster);
  EXPECT_EQ(verdict({{100, 100'000}}, {{100, 108'000}}, 0.5), Verdict::within_noise);
  EXPECT_EQ(verdict({{100, 2000}}, {{100, 2900}}, 0), Verdict::within_noise);
  EXPECT_EQ(verdict({{4, 100'000}}, {{4, 900'000}}, 0), Verdict::too_few);
  for (int round = 0; round < 30; ++round) {
    EXPECT_EQ(verdict({{12, 100'000}}, {{12, 100'000}}, 1), Verdict::within_noise);
  }
}

TEST_F(TimeDiff, ShapesAreComparedLikeWithLike) {
  EXPECT_EQ(verdict({{90, 10'000, 1}, {10, 900'000, 2}}, {{10, 10'000, 1}, {90, 900'000, 2}}, 0.03),
            Verdict::within_noise);
  EXPECT_EQ(verdict({{50, 10'000, 1}, {50, 900'000, 2}}, {{50, 10'000, 1}, {50, 990'000, 2}}, 0.03),
            Verdict::slower);
  EXPECT_EQ(verdict({{50, 100'000, 1}}, {{50, 200'000, 2}}, 0.03), Verdict::slower);
}

TEST_F(TimeDiff, ProcessesOfOneLaunchEachCanBeCompared) {
  for (int i = 0; i < 6; ++i) {
    record("old", {{1, 100'000}}, 0.1);
    record("new", {{1, 900'000}}, 0.1);
  }
  EXPECT_EQ(must(diff::compare("old", "new", {})).times.at("k").verdict, Verdict::slower);
}

TEST_F(TimeDiff, TheGateTripsPastItsPercentage) {
  auto diff = compare({{100, 100'000}}, {{100, 108'000}}, 0);
  EXPECT_THAT(diff::Gates{.time_percent = 5}.check(diff), ElementsAre("k is 8.0% slower"));
  EXPECT_THAT(diff::Gates{.time_percent = 10}.check(diff), IsEmpty());
  EXPECT_THAT(diff_text(diff), testing::ContainsRegex("100 us +108 us +\\+8.0% +slower +k\n"));
}

}  // namespace
}  // namespace oclze::test
