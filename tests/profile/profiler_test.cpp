#include <thread>

#include <oclze/profiler.hpp>

#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(Profiler, QueriesMatchTheWholeName) {
  Profiler profiler;
  profiler.insert("add", 10);
  profiler.insert("add2", 500);
  profiler.insert("add", 30);
  EXPECT_EQ(profiler.query("add")->calls, 2U);
  EXPECT_EQ(profiler.query("add")->time->mean_ns, 20U);
  EXPECT_EQ(profiler.query("ad"), std::nullopt);
  EXPECT_EQ(profiler.total_ns(), 540U);
}

TEST(Profiler, SpansNestOnTheHostsClock) {
  Profiler profiler;
  const std::uint64_t before = host_time_ns();
  auto outer = profiler.start("outer");
  auto inner = profiler.start("inner");
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  profiler.stop(std::move(inner));
  profiler.stop(std::move(outer));

  const auto records = profiler.records();
  ASSERT_THAT(records, SizeIs(2));
  EXPECT_GT(records[0].duration_ns, 1'000'000U);
  EXPECT_TRUE(std::ranges::is_sorted(
      std::array{before, records[1].timestamps->start_ns, records[0].timestamps->start_ns,
                 records[0].timestamps->end_ns, records[1].timestamps->end_ns, host_time_ns()}));
}

TEST(Profiler, DisabledItTakesNothingAndKeepsWhatItHas) {
  Profiler profiler;
  profiler.insert("kept", 1);
  profiler.set_enabled(false);
  profiler.insert("ignored", 1);
  profiler.insert({.name = "ignored"});
  profiler.stop(profiler.start("ignored"));
  EXPECT_THAT(profiler.statistics(), SizeIs(1));
}

TEST(Profiler, RecordsAreCappedButStatisticsAreNot) {
  Profiler profiler({.max_records = 3});
  for (std::uint64_t ns = 1; ns <= 10; ++ns) profiler.insert("k", ns);
  EXPECT_EQ(profiler.records().front().duration_ns, 8U);
  EXPECT_EQ(profiler.dropped_records(), 7U);
  EXPECT_EQ(profiler.query("k")->time->total_ns, 55U);
  EXPECT_THAT(profiler.trace_table(), HasSubstr("Dropped: the oldest 7 launches."));

  profiler.clear();
  EXPECT_EQ(profiler.dropped_records(), 0U);
  EXPECT_EQ(profiler.count_table(), "Nothing has been recorded.\n");
}

TEST(Profiler, ThreadsLoseNothing) {
  Profiler profiler({.max_records = 100});
  std::vector<std::jthread> threads(8);
  for (auto& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 1000; ++i) profiler.insert("k", 3);
      EXPECT_GE(profiler.query("k")->calls, 1000U);
    });
  }
  threads.clear();
  EXPECT_EQ(profiler.total_ns(), 24'000U);
  EXPECT_EQ(profiler.dropped_records(), 7900U);
}

TEST(Profiler, CountTable) {
  Profiler profiler;
  profiler.insert({.name = "gemm", .device = "A GPU", .duration_ns = 2'000'000'000});
  profiler.insert("gemm", 3000);
  profiler.insert("evil\x1b[2J", 1000);
  profiler.insert({.name = "lost", .untimed_reason = "it was lost"});
  EXPECT_EQ(profiler.count_table(),
            "Device: A GPU\n"
            "Calls  Share    Total     Mean      Min   Median      p99      Max  Cold first  Name\n"
            "    2  75.0%  3.00 us  3.00 us  3.00 us  3.00 us  3.00 us  3.00 us      2.00 s  gemm\n"
            "    1  25.0%  1.00 us  1.00 us  1.00 us  1.00 us  1.00 us  1.00 us              "
            "evil\\x1b[2J\n"
            "    1      -        -        -        -        -        -        -              lost\n"
            "Times are unavailable for 1 launch: it was lost.\n");
}

TEST(Profiler, AZeroTotalHasNoShare) {
  Profiler profiler;
  profiler.insert("k", 0);
  EXPECT_THAT(profiler.count_table(), HasSubstr("1      -   0 ns"));
}

TEST(Profiler, AnInsertedRecordNeedsOnlyAStartAndAnEnd) {
  Profiler profiler;
  profiler.insert({.name = "k", .timestamps = Timestamps{.start_ns = 700, .end_ns = 900}});
  EXPECT_EQ(profiler.records().at(0).timestamps->queued_ns, 700U);
  EXPECT_EQ(profiler.total_ns(), 200U);
}

TEST(Profiler, TraceTable) {
  Profiler profiler;
  profiler.insert({.name = "gemm",
                   .shape = LaunchShape{{64, 32}, Range(8, 8)},
                   .resources = {.registers = 128, .local_bytes = 2048},
                   .timestamps = Timestamps{5000, 5100, 7000, 10'000}});
  EXPECT_EQ(
      profiler.trace_table(),
      "Start (ms)  Queued  Submitted  Duration  Global  Local  Registers  Local memory  Name\n"
      "     0.002  100 ns    1.90 us   3.00 us   64x32    8x8        128      2.00 KiB  gemm\n");
}

}  // namespace
}  // namespace oclze::test
