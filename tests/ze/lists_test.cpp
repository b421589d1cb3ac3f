#include <random>
#include <thread>

#include "ze/fixture.hpp"

namespace oclze::test {
namespace {

using namespace std::chrono_literals;

/// Scripts this many commands to take 10, 20, 30... us, and gives those times.
std::vector<std::uint64_t> script_rising_durations(std::uint64_t commands) {
  std::vector<std::uint64_t> expected;
  for (std::uint64_t i = 1; i <= commands; ++i) {
    script().durations.push_back(i * ticks_in_10_us);
    expected.push_back(i * 10'000);
  }
  return expected;
}

TEST_F(ZeStandin, AnImmediateListGivesARecordALaunchFromAFewEvents) {
  Workbench bench(plain());
  auto list = bench.list();
  const auto expected = script_rising_durations(1000);
  for (int i = 0; i < 1000; ++i) bench.launch(list);
  EXPECT_EQ(durations_of(bench.finish()), expected);
  EXPECT_LT(observed().events_made, 5U);
}

TEST_F(ZeStandin, ThePoolGrowsWithTheWorkInFlight) {
  Workbench bench(plain());
  auto list = bench.list();
  const auto expected = script_rising_durations(200);
  script().commands_per_query = 0;
  for (int i = 0; i < 200; ++i) bench.launch(list);
  script().commands_per_query = SIZE_MAX;
  EXPECT_EQ(durations_of(bench.finish()), expected);
}

TEST_F(ZeStandin, ARegularListGivesNoRecordUntilItIsExecuted) {
  Workbench bench(plain());
  const auto list = bench.recorded(2);
  EXPECT_THAT(bench.finish(), IsEmpty());
}

TEST_F(ZeStandin, EachExecutionHasItsOwnTimesHoweverFarTheDeviceHasCome) {
  Workbench bench(plain());
  for (std::uint32_t seed = 0; seed < 50; ++seed) {
    std::mt19937 random(seed);
    auto list = bench.recorded(3);
    const auto expected = script_rising_durations(18);
    for (int i = 0; i < 6; ++i) {
      script().commands_per_query = 1 + random() % 6;
      must(ze::execute(bench.profiler, bench.queue, list));
      if (random() % 2 == 0) bench.profiler.total_ns();
    }
    script().commands_per_query = 1 + random() % 8;
    ASSERT_EQ(durations_of(bench.finish()), expected) << "seed " << seed;
  }
}

TEST_F(ZeStandin, ARunningListIsNotSubmittedAgain) {
  Workbench bench(plain());
  ze_event_handle_t gate = bench.event();
  auto list = bench.list(ze::ListKind::regular);
  bench.launch(list, {.wait_for = {gate}});
  zeCommandListClose(list);
  const ze_fence_desc_t description{ZE_STRUCTURE_TYPE_FENCE_DESC};
  ze::Fence fence;
  zeFenceCreate(bench.queue, &description, fence.out());

  const auto expected = script_rising_durations(2);
  must(ze::execute(bench.profiler, bench.queue, list));
  EXPECT_EQ(must_fail(ze::execute(bench.profiler, bench.queue, list, fence, 2ms)).kind,
            ErrorKind::timeout);
  EXPECT_THAT(must_fail(ze::reset(list)).message, HasSubstr("still running"));
  zeEventHostSignal(gate);
  must(ze::execute(bench.profiler, bench.queue, list, fence));
  EXPECT_EQ(zeFenceHostSynchronize(fence, UINT64_MAX), ZE_RESULT_SUCCESS);
  EXPECT_EQ(durations_of(bench.finish()), expected);
}

TEST_F(ZeStandin, TimesOutliveAResetAndTheList) {
  Workbench bench(plain());
  const auto expected = script_rising_durations(3);
  {
    auto list = bench.recorded(2);
    must(ze::execute(bench.profiler, bench.queue, list));
    must(ze::reset(list));
    bench.launch(list);
    zeCommandListClose(list);
    must(ze::execute(bench.profiler, bench.queue, list));
  }
  EXPECT_EQ(durations_of(bench.finish()), expected);
  EXPECT_EQ(observed().events_made, 3U);
}

TEST_F(ZeStandin, AnExecutionWhileDisabledIsNotRecordedAndSpoilsNone) {
  Workbench bench(plain());
  auto list = bench.recorded(1);
  script_rising_durations(3);
  for (const bool enabled : {true, false, true}) {
    bench.profiler.set_enabled(enabled);
    must(ze::execute(bench.profiler, bench.queue, list));
  }
  EXPECT_THAT(durations_of(bench.finish()), ElementsAre(10'000, 30'000));
}

TEST_F(ZeStandin, DisabledItGivesNoCommandAnEvent) {
  Workbench bench(plain());
  bench.profiler.set_enabled(false);
  auto list = bench.recorded(5);
  must(ze::execute(bench.profiler, bench.queue, list));
  EXPECT_EQ(zeCommandQueueSynchronize(bench.queue, UINT64_MAX), ZE_RESULT_SUCCESS);
  EXPECT_EQ(observed().launches, 5U);
  EXPECT_EQ(observed().events_made, 1U);  // The one that marks the list's end.
}

TEST_F(ZeStandin, CopiesAndFillsHaveTheirBytesAndTheCallersSignal) {
  Workbench bench(plain());
  auto list = bench.list();
  std::string first(6, '.');
  std::string second(6, '.');
  ze_event_handle_t done = bench.event();
  must(ze::fill(bench.profiler, list, first.data(), std::string_view("ab"), 6));
  must(ze::copy(bench.profiler, list, second.data(), first.data(), 3, {.signal = done}));
  EXPECT_EQ(zeEventHostSynchronize(done, UINT64_MAX), ZE_RESULT_SUCCESS);
  EXPECT_EQ(second, "aba...");

  const auto records = bench.finish();
  EXPECT_EQ(records.at(0).name + ", " + records.at(1).name, "memory fill, memory copy");
  EXPECT_EQ(records[0].bytes, 6U);
  EXPECT_EQ(records[1].bytes, 3U);
  EXPECT_THAT(durations_of(records), ElementsAre(10'000, 10'000));
}

TEST_F(ZeStandin, TheCallersListOnACopyEngineIsTimed) {
  Workbench bench(plain());
  const ze_command_queue_desc_t queue_description{ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC};
  const ze_command_list_desc_t list_description{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC};
  ze::Queue queue;
  Handle<ze_command_list_handle_t, ze::HandleTraits> native;
  zeCommandQueueCreate(bench.context, bench.device, &queue_description, queue.out());
  zeCommandListCreate(bench.context, bench.device, &list_description, native.out());
  auto list =
      must(ze::borrow_command_list(bench.context, bench.device, native, ze::ListKind::regular));
  std::array<int, 2> words{};
  must(ze::copy(bench.profiler, list, words.data(), &words[1], sizeof(int)));
  zeCommandListClose(list);

  const auto expected = script_rising_durations(2);
  for (int i = 0; i < 2; ++i) must(ze::execute(bench.profiler, queue, list));
  EXPECT_EQ(durations_of(bench.finish()), expected);
}

TEST_F(ZeStandin, SyncWaitsForAllOfARegularList) {
  Workbench bench(plain());
  ze_event_handle_t gate = bench.event();
  auto list = bench.list(ze::ListKind::regular);
  bench.launch(list);
  zeCommandListAppendBarrier(list, nullptr, 1, &gate);
  zeCommandListClose(list);
  must(ze::execute(bench.profiler, bench.queue, list));
  EXPECT_EQ(must_fail(bench.profiler.sync(2ms)).kind, ErrorKind::timeout);
  EXPECT_FALSE(ze::reset(list));
  zeEventHostSignal(gate);
  EXPECT_THAT(durations_of(bench.finish()), ElementsAre(10'000));
}

TEST_F(ZeStandin, PacketsThatTheDriverForgotGiveNoTimeInsteadOfAWrongOne) {
  script().reset_forgets_packets = true;
  script().timestamp_packets = 2;
  const auto twice = [](ze_device_handle_t device) {
    Workbench bench(device);
    auto list = bench.recorded(1);
    for (int i = 0; i < 2; ++i) must(ze::execute(bench.profiler, bench.queue, list));
    return durations_of(bench.finish());
  };
  EXPECT_THAT(twice(tiled()), ElementsAre(10'000, 0));
  EXPECT_THAT(twice(plain()), ElementsAre(10'000, 10'000));
}

TEST_F(ZeStandin, AHungDeviceHangsNothingAndLosesNothingThatItUses) {
  leaks_on_purpose = true;
  Workbench bench(plain());
  script().commands_per_query = 0;
  {
    auto list = bench.list();
    bench.launch(list);
    EXPECT_EQ(must_fail(bench.profiler.sync(2ms)).kind, ErrorKind::timeout);
  }
  EXPECT_EQ(bench.finish().at(0).untimed_reason, "its list was destroyed before it finished");

  script().commands_per_query = SIZE_MAX;
  zeEventHostSynchronize(bench.event(), 1);  // Lets the device run what it was given.
  static_cast<void>(bench.context.release());
}

TEST_F(ZeStandin, ALostDeviceEndsTheWait) {
  Workbench bench(plain());
  auto list = bench.list();
  bench.launch(list);
  script().device_lost = true;
  EXPECT_THAT(bench.finish().at(0).untimed_reason, HasSubstr("ZE_RESULT_ERROR_DEVICE_LOST"));
  script().device_lost = false;
  zeEventHostSynchronize(bench.event(), 1);
}

TEST_F(ZeStandin, ThreadsWithTheirOwnListsShareAProfiler) {
  Workbench bench(plain());
  script().commands_per_query = 1;
  std::vector<std::jthread> threads(4);
  for (auto& thread : threads) {
    thread = std::jthread([&] {
      const auto kernel = must(ze::clone_kernel(bench.kernel)).kernel;
      auto list = bench.list();
      for (int i = 0; i < 500; ++i) must(ze::enqueue(bench.profiler, list, kernel, {64}));
      must(bench.profiler.sync());
    });
  }
  threads.clear();
  EXPECT_EQ(bench.profiler.total_ns(), 2000U * 10'000);
}

TEST_F(ZeStandin, OneWithACooperativeKernelIsExecutedApartFromItsMarker) {
  Workbench bench(plain());
  auto list = bench.list(ze::ListKind::regular);
  bench.launch(list);
  const ze_group_count_t groups{1, 1, 1};
  zeCommandListAppendLaunchCooperativeKernel(list, bench.kernel, &groups, nullptr, 0, nullptr);
  zeCommandListClose(list);
  must(ze::execute(bench.profiler, bench.queue, list));
  EXPECT_THAT(durations_of(bench.finish()), ElementsAre(10'000));
}

}  // namespace
}  // namespace oclze::test
