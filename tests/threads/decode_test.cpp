#include <algorithm>

#include <oclze/thread_times.hpp>

#include "support/results.hpp"
#include "threads/records.hpp"

namespace oclze::test {
namespace {

/// The values that each id takes on a whole GPU: those that fit the bits of sr0 that the compiler
/// reads.
struct Layout {
  const char* name;
  std::uint32_t slices;
  std::uint32_t dual_subslices;
  std::vector<std::uint32_t> eus;
  std::uint16_t threads;
  std::size_t eu_count;
};

/// Two waves on every slot. Each EU's clock has an origin of its own, and passes 2^32 on the way.
std::vector<Record> two_waves_on(const Layout& layout) {
  std::vector<Record> records;
  for (std::uint32_t subslice = 0; subslice < layout.slices * layout.dual_subslices * 2;
       ++subslice) {
    const std::uint32_t above = (subslice / 2 / layout.dual_subslices) << 24 |
                                (subslice / 2 % layout.dual_subslices) << 16 | (subslice % 2) << 8;
    for (const std::uint32_t eu : layout.eus) {
      const std::uint64_t origin = (std::uint64_t{above + eu + 1} << 32) - 1500;
      for (std::uint16_t slot = 0; slot < layout.threads; ++slot) {
        records.push_back(on(above | eu, slot, origin + 1000, origin + 2000));
        records.push_back(on(above | eu, slot, origin, origin + 1000));
      }
    }
  }
  std::reverse(records.begin(), records.end());
  return records;
}

TEST(ThreadDecoding, IntelsSparseIdsBecomeDenseAndEachEuHasItsOwnClock) {
  const std::vector<std::uint32_t> two_rows{0, 1, 2, 3, 8, 9, 10, 11};
  for (const Layout& layout :
       {Layout{"tgllp", 1, 6, two_rows, 7, 96}, Layout{"dg2", 8, 4, two_rows, 8, 512},
        Layout{"pvc", 8, 8, {0, 1, 2, 3}, 8, 512}}) {
    SCOPED_TRACE(layout.name);
    const ThreadTimes times = must(decode_threads(intel_marks(), buffer_of(two_waves_on(layout))));
    ASSERT_THAT(times.units, SizeIs(layout.eu_count));
    EXPECT_THAT(times.units.front().ids, ElementsAre(0, 0, 0, 0));
    EXPECT_THAT(times.units.back().ids,
                ElementsAre(layout.slices - 1, layout.dual_subslices - 1, 1, layout.eus.back()));
    EXPECT_THAT(times.units, testing::Each(testing::Field(&ExecutionUnit::slots, layout.threads)));
    const HardwareThread& last = times.threads.back();
    EXPECT_THAT((std::array{last.raw_start, last.raw_end, last.start, last.end}),
                ElementsAre((1ULL << 32) - 500, (1ULL << 32) + 500, 1000, 2000));

    const ThreadSummary summary = must(summarize_threads(times));
    EXPECT_EQ(summary.span, 2000);
    EXPECT_EQ(summary.peak_resident, layout.eu_count * layout.threads);
    EXPECT_EQ(summary.waves, 2);
    EXPECT_EQ(summary.unit_imbalance, 1);
    EXPECT_EQ(summary.tail, 0);
  }
}

TEST(ThreadDecoding, TheSummaryOfAnUnevenLaunchIsExact) {
  const ThreadTimes times = must(
      decode_threads(nvidia_marks(), buffer_of({on(131, 40, 1000, 1100), on(131, 2, 1000, 1100),
                                                on(7, 5, 1050, 1100), on(7, 5, 1100, 1400)})));
  EXPECT_THAT(times.units.at(1).ids, ElementsAre(131));
  EXPECT_EQ(times.threads.at(0).slot, 1);
  EXPECT_EQ(times.threads.at(2).start, 50) << "the clock is shared";

  const ThreadSummary summary = must(summarize_threads(times, 4));
  EXPECT_THAT((std::array{summary.span, summary.min_duration, summary.median_duration,
                          summary.max_duration, summary.tail}),
              ElementsAre(400, 50, 100, 300, 300));
  EXPECT_THAT(summary.resident, ElementsAre(2.5, 1, 1, 1));
  EXPECT_DOUBLE_EQ(summary.mean_resident, 550.0 / 400);
  EXPECT_DOUBLE_EQ(summary.waves, 4.0 / 3);
  EXPECT_DOUBLE_EQ(summary.thread_imbalance, 300 / 137.5);
  EXPECT_DOUBLE_EQ(summary.unit_imbalance, 350.0 / 225);
  EXPECT_THAT(to_string(summary, nvidia_marks()),
              AllOf(HasSubstr("2 SMs"), HasSubstr("300 ns (75.0%)")));
}

TEST(ThreadDecoding, TheTailStartsOnlyOnceEveryThreadHas) {
  const auto records =
      buffer_of({on(0, 0, 10, 20), on(0, 1, 10, 20), on(0, 0, 20, 100), on(0, 1, 90, 90)});
  EXPECT_EQ(must(summarize_threads(must(decode_threads(nvidia_marks(), records)))).tail, 10);
}

TEST(ThreadDecoding, ThreadsThatShareASlotAtOnceGetOneEach) {
  const ThreadTimes times = must(decode_threads(
      nvidia_marks(),
      buffer_of({on(0, 0, 10, 50), on(0, 0, 20, 30), on(0, 0, 30, 60), on(0, 1, 10, 20)})));
  std::vector<std::uint32_t> slots;
  slots.reserve(times.threads.size());
  for (const HardwareThread& thread : times.threads) slots.push_back(thread.slot);
  EXPECT_THAT(slots, ElementsAre(0, 1, 1, 2));
}

TEST(ThreadDecoding, RecordsWithoutBothMarksAreLeftOut) {
  const ThreadTimes times =
      must(decode_threads(nvidia_marks(), buffer_of({{}, on(0, 0, 10, 0), on(0, 0, 10, 9)})));
  EXPECT_EQ(times.unfinished, 1);
  ASSERT_THAT(times.threads, SizeIs(1));
  EXPECT_EQ(times.threads[0].dispatch_index, 2);
  EXPECT_THAT(to_string(must(summarize_threads(times)), nvidia_marks()),
              AllOf(HasSubstr("1 that did not reach"), HasSubstr("1 took less than a step")));
  for (const ThreadTimes& degenerate : {times, ThreadTimes()}) {
    const ThreadSummary summary = must(summarize_threads(degenerate));
    EXPECT_EQ(summary.span, 0);
    EXPECT_THAT(to_string(summary, nvidia_marks()), Not(HasSubstr("nan")));
  }
}

TEST(ThreadDecoding, RefusesWhatIsNoBuffer) {
  Bytes bytes = buffer_of({on(0, 0, 1, 2)});
  bytes.pop_back();
  EXPECT_THAT(must_fail(decode_threads(intel_marks(), bytes)).message, HasSubstr("too few"));
  EXPECT_THAT(must_fail(decode_threads(intel_marks(), Bytes(64))).message,
              HasSubstr("not a thread buffer"));
  EXPECT_THAT(must_fail(decode_threads(intel_marks(), {})).message,
              HasSubstr("not a thread buffer"));
  EXPECT_THAT(must_fail(empty_thread_buffer(max_timed_threads + 1)).message,
              HasSubstr("at most 4194304"));
}

TEST(ThreadMarks, CapacityCoversTheNarrowestThreads) {
  EXPECT_EQ(thread_capacity(intel_marks(), {Range(100, 6), Range(10, 2)}), 30 * 3);
  EXPECT_EQ(thread_capacity(nvidia_marks(), {1000, 64}), 16 * 2);
  EXPECT_EQ(thread_capacity(nvidia_marks(), {1000}), 1000);
  EXPECT_EQ(thread_capacity(ThreadMarks(), {1024, 64}), 16);
  EXPECT_EQ(thread_capacity(intel_marks(), {Range(SIZE_MAX, SIZE_MAX, SIZE_MAX)}),
            max_timed_threads);
}

TEST(ThreadMarks, AnotherDeviceGetsAClearError) {
  for (const DeviceInfo& device :
       {DeviceInfo{.type = DeviceType::gpu, .name = "gfx90a", .platform = "AMD APP"},
        DeviceInfo{.type = DeviceType::gpu,
        .name = "H100",
        .platform = "Portable Computing Language",
        .vendor_id = 0x10DE},
        DeviceInfo{.type = DeviceType::cpu,
        .name = "Xeon",
        .platform = "Intel(R) OpenCL",
        .intel = true}}) {
    const Error error = must_fail(thread_marks_for(device));
    EXPECT_EQ(error.kind, ErrorKind::unsupported);
    EXPECT_THAT(error.message, HasSubstr("cannot be timed on '" + device.name));
  }
}

}  // namespace
}  // namespace oclze::test
