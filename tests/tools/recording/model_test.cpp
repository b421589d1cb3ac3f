#include "recording/model.hpp"

#include <algorithm>

#include "report/summary.hpp"
#include "support/property.hpp"
#include "trace/sample.hpp"

namespace oclze::test {
namespace {

using recording::Grouping;

TEST_F(SampleRecording, OneReadingGivesEachGroupingAsItsOwnReadingWould) {
  for (std::uint64_t i = 1; i <= 600; ++i) {
    const trace::Site site{
        .name = "k", .shape = LaunchShape{64 * (i % 3 + 1)}, .program = i % 2 + 1};
    writer
        .add_command(
            i % 6, [&] { return std::optional(site); }, 1000, std::nullopt)
        .set_times({1000, 1000, 1000 * i, 1000 * i + i * i % 977});
  }
  const std::vector<Grouping> groupings{{}, {.by_shape = true}};
  const auto model = must(recording::read_model("r", {groupings}));
  std::vector<std::size_t> rows;
  for (const Grouping grouping : groupings) {
    rows.push_back(model.summary(grouping).rows.size());
    EXPECT_EQ(report::summary_json(model.summary(grouping)),
              report::summary_json(must(recording::summarize("r", grouping))));
  }
  EXPECT_THAT(rows, ElementsAre(2, 6));
  EXPECT_THAT(model.timeline.tracks, IsEmpty());
}

TEST_F(SampleRecording, ManyShapesMakeFewRowsAndKeepTheirSum) {
  for (std::uint64_t i = 0; i < 27'000; ++i) {
    const trace::Site site{.name = "k",
                           .shape = LaunchShape{{i % 30 + 100, i / 30 % 30 + 100, i / 900 + 100}}};
    writer
        .add_command(
            i, [&] { return std::optional(site); }, 1000)
        .set_times({1, 1, 1, i == 777 ? 90'001U : 3U});
  }
  EXPECT_LT(must(recording::summarize("r", {.by_work = true})).rows.size(), 200U);

  const auto summary = must(recording::summarize("r", {.by_shape = true, .most_shapes = 10}));
  ASSERT_THAT(summary.rows, SizeIs(11));
  EXPECT_EQ(summary.rows[0].label(), "k [127x125x100 / auto]");
  EXPECT_EQ(summary.rows[1].label(), "k [other shapes]");
  EXPECT_EQ(summary.rows[1].total_ns(), 2U * 26'990);
  EXPECT_THAT(summary.notes, testing::Contains(HasSubstr("the 26990 cheapest shapes")));
}

TEST_F(SampleRecording, TheTimelineIsInTimeOrderAndItsKeysAreRanks) {
  add("cheap", 5000, 100);
  add("costly", 2000, 1024);
  add("cheap", 2500, 100);
  add("costly", 9000, 1024);
  const auto model = must(recording::read_model("r", {.timeline = {{{}, 3}}}));
  EXPECT_EQ(model.summary({}).rows.at(0).name, "costly");

  std::vector<std::array<std::uint64_t, 3>> lane_start_key;
  const auto& lanes = model.timeline.tracks.at(0).lanes;
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    for (const recording::Slice& slice : lanes[lane])
      lane_start_key.push_back({lane, slice.start, slice.key});
  }
  EXPECT_THAT(lane_start_key, ElementsAre(ElementsAre(0, 1000, 0), ElementsAre(0, 4000, 1),
                                          ElementsAre(1, 1500, 1)));
  EXPECT_EQ(model.timeline.left_out, 1);
  EXPECT_EQ(model.timeline.histograms.at(0),
            (recording::Histogram{{10 * recording::bins_an_octave, 2}}));
}

TEST(Lanes, NeverOverlapInAnyOrderAndAreFewestInTimeOrder) {
  EXPECT_PROPERTY([](std::vector<std::pair<std::uint8_t, std::uint8_t>> spans, bool sorted) {
    if (sorted) std::ranges::sort(spans);
    recording::Lanes lanes;
    std::map<std::uint64_t, std::set<std::size_t>> lanes_at;
    std::size_t used = 0;
    std::size_t most_at_once = 0;
    for (const auto [start, length] : spans) {
      const std::uint64_t end = start + length % 32U + 1;
      const std::size_t lane = lanes.place(start, end).lane;
      used = std::max(used, lane + 1);
      for (std::uint64_t time = start; time < end; ++time) {
        RC_ASSERT(lanes_at[time].insert(lane).second);
        most_at_once = std::max(most_at_once, lanes_at[time].size());
      }
    }
    if (sorted) RC_ASSERT(used == most_at_once);
  });
}

TEST(Lanes, AnInOrderQueueHasOneWithoutOverlaps) {
  EXPECT_PROPERTY([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& spans) {
    recording::Lanes lanes(true);
    std::set<std::uint64_t> busy;
    for (const auto [start, length] : spans) {
      const auto placed = lanes.place(start, start + length % 32U);
      RC_ASSERT(placed.lane == 0U);
      for (std::uint64_t time = placed.start_ns; time < placed.end_ns; ++time)
        RC_ASSERT(busy.insert(time).second);
    }
  });
}

TEST(Lanes, ThreadsThatTakeTurnsShareOne) {
  constexpr std::uint32_t threads = 12;
  recording::Lanes lanes;
  std::size_t highest = 0;
  for (std::uint32_t thread = 0; thread < threads; ++thread) {
    for (std::uint64_t turn = thread; turn < 120'000; turn += threads)
      highest = std::max(highest, lanes.place(2 * turn, 2 * turn + 1, thread).lane);
  }
  EXPECT_EQ(highest, 0U);
}

}  // namespace
}  // namespace oclze::test
