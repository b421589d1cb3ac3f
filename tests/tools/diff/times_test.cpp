#include <csignal>
#include <random>

#include "diff/diff.hpp"
#include "trace/ending_mark.hpp"
#include "trace/sample.hpp"

namespace oclze::test {
namespace {

using Verdict = diff::TimeChange::Verdict;

class TimeDiff : public testing::Test {
 protected:
  struct Batch {
    int launches;
    std::uint64_t ns;
    std::size_t size = 64;
    const char* options = "";
    std::size_t local = 1;
    const char* name = "k";
  };
  using Batches = std::vector<Batch>;

  /// Records a process, whose launches take up to `noise` more than their batch's time.
  void record(const char* folder, const Batches& batches, double noise = 0.03,
              int wait_status = 0) {
    const auto process = must(new_process(folder, 0));
    trace::ThreadWriter writer(*process);
    std::uint64_t now_ns = 1;
    for (const Batch& batch : batches) {
      std::optional site = trace::Site{.name = batch.name,
                                       .shape = LaunchShape{batch.size, batch.local},
                                       .input = std::make_shared<trace::Input>(
                                           trace::Input{InputKind::source, 1, batch.options})};
      const std::uint64_t key = random();
      for (int i = 0; i < batch.launches; ++i, ++now_ns) {
        const double ns =
            static_cast<double>(batch.ns) * std::uniform_real_distribution(1.0, 1 + noise)(random);
        writer
            .add_command(
                key, [&] { return site; }, 1)
            .set_times({1, 1, now_ns, now_ns + static_cast<std::uint64_t>(ns)});
      }
    }
    trace::mark_ending(open_file(folder, O_PATH).get(), getpid(), wait_status);
  }

  diff::Diff compare(const Batches& before, const Batches& after, double noise = 0.03) {
    fs::remove_all("old");
    fs::remove_all("new");
    record("old", before, noise);
    record("new", after, noise);
    return must(diff::compare("old", "new", {}));
  }

  Verdict verdict(const Batches& before, const Batches& after, double noise = 0.03) {
    return compare(before, after, noise).kernels.at(0).time.value().verdict;
  }

  static std::vector<std::string> check(const char* gate, diff::Diff diff) {
    diff::Gates gates;
    must(gates.add(gate));
    return gates.check(diff);
  }

  static auto is_slower() { return ElementsAre(HasSubstr("% slower")); }

  Sandbox sandbox;
  std::mt19937_64 random{1};
};

TEST_F(TimeDiff, AChangeIsRealOnlyBeyondNoise) {
  EXPECT_EQ(verdict({{100, 100'000}}, {{100, 108'000}}), Verdict::slower);
  EXPECT_EQ(verdict({{100, 108'000}}, {{100, 100'000}}), Verdict::faster);
  EXPECT_EQ(verdict({{10, 100'000}}, {{10, 108'000}}, 1), Verdict::within_noise);
  EXPECT_EQ(verdict({{100, 4000}}, {{100, 7500}}, 0), Verdict::within_noise);
  EXPECT_EQ(verdict({{100, 4000}}, {{80, 4000}, {20, 12'000}}), Verdict::within_noise);
  EXPECT_EQ(verdict({{100, 4000}}, {{90, 4000}, {10, 30'000}}), Verdict::slower);
  EXPECT_EQ(verdict({{100, 20'000}}, {{97, 20'000}, {3, 4'000'000}}), Verdict::within_noise);
  int false_alarms = 0;
  for (int round = 0; round < 200; ++round)
    false_alarms += verdict({{12, 100'000}}, {{12, 100'000}}, 1) == Verdict::slower ? 1 : 0;
  EXPECT_LE(false_alarms, 4);
}

TEST_F(TimeDiff, ASlowFirstLaunchDoesNotHideARareKernelsSlowdown) {
  EXPECT_EQ(verdict({{1, 41'500}, {5, 23'300}}, {{1, 53'000}, {5, 39'000}}), Verdict::slower);
}

TEST_F(TimeDiff, FewLaunchesNeedAWideGap) {
  EXPECT_EQ(verdict({{4, 100'000}}, {{4, 130'000}}), Verdict::slower);
  EXPECT_EQ(verdict({{2, 100'000}}, {{2, 900'000}}), Verdict::too_few);
  EXPECT_EQ(verdict({{1, 100'000'000}}, {{1, 130'000'000}}), Verdict::slower);
  Batches before;
  Batches after;
  for (std::size_t size = 1; size <= 20; ++size) {
    before.push_back({1, size * 30'000, size});
    after.push_back({1, size * 36'000, size});
  }
  EXPECT_THAT(check("time:15", compare(before, after)), is_slower());
}

TEST_F(TimeDiff, WorkIsComparedLikeWithLike) {
  EXPECT_EQ(verdict({{90, 10'000, 1}, {10, 900'000, 2}}, {{10, 10'000, 1}, {90, 900'000, 2}}),
            Verdict::within_noise);
  EXPECT_EQ(verdict({{50, 100'000, 1}}, {{50, 200'000, 2}}), Verdict::within_noise);
  EXPECT_EQ(verdict({{50, 100'000, 1}}, {{50, 300'000, 2}}), Verdict::slower);
  EXPECT_EQ(verdict({{50, 100'000, 2}}, {{50, 120'000, 1}}), Verdict::slower);
}

TEST_F(TimeDiff, TheGateCatchesEachKindOfSlowdown) {
  const std::map<std::string, std::pair<Batches, Batches>> kinds{
      {"a rare variant",
       {{{500, 9000}, {6, 50'000, 64, "-DN=1"}}, {{500, 9000}, {6, 60'000, 64, "-DN=2"}}}},
      {"the long of a mix", {{{90, 5000}, {30, 100'000}}, {{90, 5000}, {30, 125'000}}}},
      {"a few long among many", {{{99, 5000}, {4, 900'000}}, {{99, 5000}, {4, 1'100'000}}}},
      {"some launches", {{{100, 50'000}}, {{94, 50'000}, {6, 250'000}}}},
      {"a local size",
       {{{90, 5000, 64}, {30, 90'000, 1024, "", 64}},
        {{90, 5000, 64}, {30, 120'000, 1024, "", 16}}}}};
  for (const auto& [kind, runs] : kinds) {
    EXPECT_THAT(check("time:5", compare(runs.first, runs.second)), is_slower()) << kind;
    EXPECT_THAT(check("time:5", compare(runs.first, runs.first)), IsEmpty()) << kind;
  }
}

TEST_F(TimeDiff, TheGateTripsPastItsPercentage) {
  const auto diff = compare({{100, 100'000}}, {{100, 108'000}}, 0);
  EXPECT_THAT(check("time:5", diff), ElementsAre("k is 8.0% slower"));
  EXPECT_THAT(check("time:10", diff), IsEmpty());
  EXPECT_THAT(diff_text(diff),
              testing::StartsWith("Total device time: 10.0 ms -> 10.8 ms (+8.0%)\n"));
  EXPECT_THAT(diff_text(diff), testing::ContainsRegex("\\+800 us +10.0 ms +10.8 ms +100 +k\n"));
  EXPECT_THAT(diff_text(diff), testing::ContainsRegex("100 us +108 us +\\+8.0% +slower +k\n"));
}

TEST_F(TimeDiff, TheTotalCatchesMoreLaunchesAndANewName) {
  const auto more = compare({{100, 10'000}}, {{120, 10'000}}, 0);
  EXPECT_THAT(check("time:5", more), IsEmpty());
  EXPECT_THAT(check("total:5", more), ElementsAre("the total device time grew by 20.0%"));
  EXPECT_THAT(check("total:25", more), IsEmpty());
  const auto renamed = compare({{100, 10'000}}, {{100, 12'000, 64, "", 1, "k2"}});
  EXPECT_THAT(check("time:5", renamed), ElementsAre(HasSubstr("nothing to go by")));
  EXPECT_THAT(check("total:5", renamed), ElementsAre(HasSubstr("grew")));
  EXPECT_THAT(check("total:5", compare({{1, 900'000'000}, {99, 10'000}}, {{100, 12'000}})),
              ElementsAre(HasSubstr("apart from cold launches")));
}

TEST_F(TimeDiff, ProcessesOfOneLaunchEachCanBeCompared) {
  for (int i = 0; i < 6; ++i) {
    record("old", {{1, 100'000}});
    record("new", {{1, 900'000}});
  }
  EXPECT_THAT(check("time:5", must(diff::compare("old", "new", {}))), is_slower());
}

TEST_F(TimeDiff, NoGatePassesARunThatIsNotWhole) {
  record("old", {{100, 10'000}});
  record("crashed", {{100, 10'000}}, 0, SIGSEGV);
  record("stopped", {{100, 10'000}}, 0, SIGTERM);
  record("cut", {{1000, 100}});
  record("dropped", {{100, 10'000}});
  must(trace::Ledger::open("dropped")).file().dropped.add(3);
  for (const auto& entry : fs::directory_iterator("cut")) {
    if (entry.path().extension() == ".oclze") fs::resize_file(entry, 9000);
  }
  for (const char* fault : {"crashed", "stopped", "cut", "dropped"}) {
    const std::string cause = fault == std::string("stopped") ? "cut short" : fault;
    for (const char* gate : {"time:5", "total:5"})
      EXPECT_THAT(check(gate, must(diff::compare("old", fault, {}))),
                  ElementsAre(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace oclze::test
