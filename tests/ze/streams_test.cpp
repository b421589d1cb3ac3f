#include "ze/fixture.hpp"

namespace oclze::test {
namespace {

class ZeStreams : public ZeStandin {
 protected:
  /// Counts the barriers that each way of appending a command adds.
  static std::size_t barriers_for_four_commands(Workbench& bench, ze::CommandList& list) {
    const auto buffer = must(ze::create_buffer(bench.context, bench.device, 16));
    const std::size_t before = observed().ordering_barriers;
    must(ze::enqueue(list.get(), bench.kernel, {64, 8}));
    bench.launch(list);
    must(ze::fill(list.get(), buffer, std::string_view("ab"), 16));
    must(ze::copy(bench.profiler, list, {buffer, 1}, {buffer, 8}, 2));
    const std::size_t added = observed().ordering_barriers - before;
    std::string text(4, ' ');
    must(ze::read(list, text.data(), buffer, 4));
    EXPECT_EQ(text, "aabb");
    return added;
  }
};

TEST_F(ZeStreams, WithoutInOrderListsEachCommandStandsBetweenBarriers) {
  Workbench bench(plain());
  auto in_order = must(ze::create_stream(bench.context, bench.device));
  auto any_order = bench.list();
  EXPECT_EQ(barriers_for_four_commands(bench, in_order), 8U);
  EXPECT_EQ(barriers_for_four_commands(bench, any_order), 0U);
  EXPECT_THAT(durations_of(bench.finish()), testing::Each(10'000));
}

TEST_F(ZeStreams, WithoutProfilingNoEventIsMadeAndTheRecordSaysWhy) {
  Workbench bench(plain());
  auto list = must(
      ze::create_stream(bench.context, bench.device, StreamOrder::in_order, StreamProfiling::off));
  bench.launch(list);
  EXPECT_EQ(observed().events_made, 0U);
  must(ze::finish(list));
  EXPECT_EQ(bench.finish().at(0).untimed_reason, "the list was created without profiling");
}

}  // namespace
}  // namespace oclze::test
