#include "recording/explain/explanation.hpp"

#include "recording/model.hpp"
#include "report/explanation.hpp"
#include "support/property.hpp"
#include "trace/made_up_run.hpp"

namespace oclze::test {
namespace {

using recording::Part;
using trace::CallKind;

recording::Explanation explained() { return *must(recording::explain("r")).explanation; }

struct Numbered {
  std::uint64_t time;
  std::size_t number;

  std::uint64_t order() const { return time; }
  bool operator==(const Numbered&) const = default;
};

TEST(TimeOrder, SortsStablyThroughItsFileAndWithoutOne) {
  Sandbox sandbox;
  for (const char* folder : {".", "absent"}) {
    sandbox.set("TMPDIR", folder);
    recording::TimeOrder<Numbered, 7000> order;
    std::vector<Numbered> given(150'000);
    for (std::size_t i = 0; i < given.size(); ++i) order.add(given[i] = {i * i % 1009, i});
    EXPECT_THAT(list_folder("."), IsEmpty());
    std::vector<Numbered> taken;
    std::move(order).drain([&](const Numbered& item) { taken.push_back(item); });
    std::ranges::stable_sort(given, {}, &Numbered::time);
    EXPECT_TRUE(taken == given) << folder;
  }
}

TEST(WallSweep, AgreesWithACountOfEachInstant) {
  EXPECT_PROPERTY([] {
    std::vector<recording::Span> spans(any_in(0, 30));
    std::vector<Part> owners(200, Part::host);
    for (recording::Span& span : spans) {
      const std::uint64_t start = any_in(0, 160);
      const auto part = static_cast<Part>(any_in(0, 5));
      span = {start, start + any_in(0, 40), 0, static_cast<std::uint8_t>(part)};
      for (std::uint64_t ns = start; ns < span.end_ns; ++ns)
        owners[ns] = std::min(owners[ns], part);
    }
    std::ranges::sort(spans, {}, &recording::Span::order);
    const recording::NameTable names;
    recording::WallSweep sweep(names);
    for (const recording::Span& span : spans) sweep.add(span);
    recording::PartTimes counted;
    for (const Part part : owners) ++counted[part];
    RC_ASSERT(std::move(sweep).finish(owners.size()).parts.ns == counted.ns);
  });
}

TEST_F(MadeUpRun, EachInstantHasOnePartAndGapsSayWhatTheHostDid) {
  call(CallKind::slow, "clCreateContext", 0, 3000, 500);
  build(4000, 6000);
  kernel("first", 10'000, 2000);
  transfer(11'000, 2000, 64);
  call(CallKind::wait, "clFinish", 10'000, 3200);
  kernel("second", 40'000, 1000);
  // A tenth of this stretch went to the driver's short calls, and a fiftieth to the layer's.
  writer.add_event(trace::CallSums{at(41'000), at(51'000), 10'000'000, 1'000'000, 200'000});
  exit_at(52'000);

  const recording::Wall wall = explained().wall;
  EXPECT_EQ(wall.elapsed_ns, 52'000'000U);
  const auto near = [](double us) { return testing::DoubleNear(1000 * us, 200); };
  EXPECT_THAT(std::vector<double>(wall.parts.ns.begin(), wall.parts.ns.end()),
              ElementsAre(3e6, 1e6, 6e6, near(4200), near(700), near(37'100)));
  EXPECT_THAT(static_cast<double>(wall.estimated[Part::driver]), near(1000));
  EXPECT_EQ(wall.driver_calls.at(1).name, "clFinish");
  EXPECT_EQ(wall.driver_calls.at(1).ns, 200'000U);

  std::vector<std::string> gaps;
  gaps.reserve(wall.gaps.size());
  for (const recording::Gap& gap : wall.gaps) {
    gaps.push_back(fmt::format("{}>{} at {} for {}: {}", gap.after, gap.before, gap.start_ns / 1000,
                               gap.ns / 1000, report::host_activity(gap, wall)));
  }
  EXPECT_THAT(gaps, ElementsAre("write>second at 13000 for 27000: 26.8 ms in its own code",
                                "second> at 41000 for 11000: 9.80 ms in its own code",
                                ">first at 0 for 10000: 6.00 ms building, 3.00 ms in the driver"));
}

TEST_F(MadeUpRun, ACommandWithoutATimeLeavesNoGapToTrust) {
  kernel("k", 5000, 10);
  EXPECT_THAT(explained().wall.gaps, SizeIs(1));
  begin({.name = "k"});
  EXPECT_THAT(explained().wall.gaps, IsEmpty());
  EXPECT_THAT(explained().wall.caveats, ElementsAre(HasSubstr("1 command has no time")));
}

TEST_F(MadeUpRun, LaunchesThatWerePassedOverCountAsKernelsAndInTheirRange) {
  begin_range("all", 0);
  const auto site = [] { return std::optional(trace::Site{.name = "k"}); };
  for (std::uint64_t i = 0; i < 1000; ++i) {
    const std::uint64_t start = at(10 * i);
    const Draw draw{i % 10 == 0 ? Pick::drawn : Pick::passed_over};
    const auto slot = writer.add_command(1, site, start, std::nullopt, draw);
    if (i % 10 == 0) slot.set_times({start, start, start, start + 8000});
  }
  call(CallKind::wait, "clFinish", 0, 10'000);
  const auto explanation = explained();
  EXPECT_EQ(explanation.wall.parts[Part::kernels], 8'000'000U);
  EXPECT_EQ(explanation.wall.estimated[Part::kernels], 7'200'000U);
  EXPECT_EQ(explanation.wall.parts[Part::driver], 2'000'000U);
  EXPECT_EQ(explanation.ranges.at(0).device_ns, 8'000'000U);
  EXPECT_TRUE(explanation.ranges.at(0).is_estimate);
}

TEST_F(MadeUpRun, MemoryFollowsTimeAndNotTheFile) {
  release(1, 3000, 700);  // Another thread's chunk can come first.
  allocate(1, 1000, 700);
  allocate(2, 2000, 200);
  allocate(3, 4000, 200);
  writer.add_event(trace::Allocation{false, "clHostMemAllocINTEL", at(4000), 4, 9000});
  exit_at(5000);
  const recording::MemoryUse memory = explained().memory.value();
  EXPECT_THAT((std::array{memory.peak_bytes, memory.peak_at_ns, memory.live_bytes}),
              ElementsAre(900, 2'000'000, 400));
  std::vector<std::uint64_t> levels;
  levels.reserve(memory.course.size());
  for (const auto& level : memory.course) levels.push_back(level.bytes);
  EXPECT_THAT(levels, ElementsAre(700, 900, 200, 400));
  ASSERT_THAT(memory.unreleased, SizeIs(2));
  EXPECT_EQ(memory.unreleased[1].count, 2U);

  writer.tallies().add_omission(trace::Omission::Kind::events);
  EXPECT_FALSE(explained().memory);
}

TEST_F(MadeUpRun, ALaunchCountsOnceInEachRangeAroundIt) {
  kernel("outside", 0, 1);
  begin_range("step", 10);
  kernel("a", 11, 2);
  begin_range("step", 20);
  begin_range("inner", 21);
  kernel("b", 22, 5);
  end_range(30);
  end_range(31);
  end_range(40);
  end_range(41);
  std::vector<std::string> ranges;
  for (const recording::RangeTotals& range : explained().ranges) {
    ranges.push_back(fmt::format("{} {} {} {} {}", range.name, range.count, range.launches,
                                 range.device_ns.value(), range.kernels.at(0).label));
  }
  EXPECT_THAT(ranges, ElementsAre("step 2 2 7000 b", "inner 1 1 5000 b"));
}

}  // namespace
}  // namespace oclze::test
