#include <thread>

#include "ze/fixture.hpp"

namespace oclze::test {
namespace {

constexpr std::uint64_t day_in_ticks = 86'400ULL * 19'200'000;

/// One launch, which starts 20 us after it was submitted.
ProfileRecord time_one(ze_device_handle_t device, std::uint64_t now, std::uint64_t ticks) {
  Workbench bench(device);
  auto list = bench.list();
  script().now = now;
  script().latency = 2 * ticks_in_10_us;
  script().durations = {ticks};
  bench.launch(list);
  ProfileRecord record = bench.finish().at(0);
  EXPECT_EQ(record.timestamps->start_ns - record.timestamps->submit_ns, 20'000U);
  return record;
}

TEST_F(ZeStandin, AnImmediateListIsSampledAndARegularOneTimedInFull) {
  Workbench bench(plain());
  for (const auto kind : {ze::ListKind::immediate, ze::ListKind::regular}) {
    Profiler sampling({.sample = UINT32_MAX});
    auto list = bench.list(kind);
    ze_event_handle_t last = bench.event();
    for (int i = 1; i <= 100; ++i) {
      must(ze::enqueue(sampling, list, bench.kernel, {64}, {.signal = i == 100 ? last : nullptr}));
    }
    if (kind == ze::ListKind::regular) {
      zeCommandListClose(list);
      must(ze::execute(sampling, bench.queue, list));
    }
    EXPECT_EQ(zeEventHostSynchronize(last, UINT64_MAX), ZE_RESULT_SUCCESS);
    must(sampling.sync());
    EXPECT_EQ(sampling.query("scale")->calls, 100U);
    EXPECT_EQ(sampling.query("scale")->time->count, kind == ze::ListKind::regular ? 100U : 16U);
    EXPECT_EQ(sampling.total_ns(), 1'000'000U);
  }
}

TEST_F(ZeStandin, DurationsAreExactAcrossA32BitWrap) {
  for (const std::uint64_t before_wrap : {1U, 384U, 400U, 2000U}) {
    EXPECT_EQ(time_one(plain(), (1ULL << 32) - before_wrap, 1920).duration_ns, 100'000U);
    EXPECT_EQ(time_one(plain(), (1ULL << 36) - before_wrap, 1920).duration_ns, 100'000U);
  }
  EXPECT_EQ(time_one(plain(), 0xFFFFFFF0 - 384, 32).duration_ns, 1667U);
}

TEST_F(ZeStandin, DurationsAreExactWith64ValidBits) {
  ze_device_handle_t device = with_timer({.valid_bits = 64, .kernel_valid_bits = 64});
  EXPECT_EQ(time_one(device, 1ULL << 63, 1920).duration_ns, 100'000U);
  EXPECT_EQ(time_one(device, 0 - 500ULL, 1920).duration_ns, 100'000U);
  EXPECT_EQ(time_one(device, 5, day_in_ticks).duration_ns, 86'400'000'000'000U);
}

TEST_F(ZeStandin, DurationsAreExactAfterADay) {
  Workbench bench(plain());
  auto list = bench.list();
  bench.launch(list);
  must(bench.profiler.sync());
  std::this_thread::sleep_for(std::chrono::milliseconds(11));  // A reading of the clock lasts 10.
  script().now += day_in_ticks;
  script().latency = ticks_in_10_us;
  script().durations = {200ULL * 19'200'000};
  bench.launch(list);

  const auto records = bench.finish();
  EXPECT_THAT(durations_of(records), ElementsAre(10'000, 200'000'000'000));
  EXPECT_EQ(records[1].timestamps->start_ns - records[1].timestamps->submit_ns, 10'000U);
}

TEST_F(ZeStandin, AListReadsTheDevicesClockOnceIn10Milliseconds) {
  Workbench bench(plain());
  auto list = bench.list();
  bench.launch(list);
  const std::size_t readings = observed().clock_readings;
  const std::uint64_t start_ns = host_time_ns();
  for (int i = 0; i < 1000; ++i) bench.launch(list);
  EXPECT_THAT(durations_of(bench.finish()), AllOf(SizeIs(1001), testing::Each(10'000)));
  EXPECT_LE(observed().clock_readings - readings, 1 + (host_time_ns() - start_ns) / 10'000'000);
}

TEST_F(ZeStandin, NothingAndALittleEarlyAreNotAWholeWrap) {
  EXPECT_EQ(time_one(plain(), 1000, 0).duration_ns, 0U);

  Workbench bench(plain());
  auto list = bench.list();
  script().latency = -3;
  bench.launch(list);
  const Timestamps times = *bench.finish().at(0).timestamps;
  EXPECT_EQ(times.start_ns, times.submit_ns);
  EXPECT_EQ(times.end_ns - times.start_ns, 10'000U);
}

TEST_F(ZeStandin, AppendAndSubmitAreOnTheHostsClock) {
  Workbench bench(plain());
  const std::uint64_t before = host_time_ns();
  auto list = bench.recorded(1);
  const std::uint64_t between = host_time_ns();
  must(ze::execute(bench.profiler, bench.queue, list));
  const std::uint64_t after = host_time_ns();

  const ProfileRecord record = bench.finish().at(0);
  const Timestamps& t = *record.timestamps;
  EXPECT_TRUE(std::ranges::is_sorted(std::array{before, t.queued_ns, between, t.submit_ns, after}));
  EXPECT_EQ(record.device, "plain");
  EXPECT_EQ(to_string(*record.shape->local), "32");
  EXPECT_EQ(record.resources.driver_spill_bytes, 64U);
}

TEST_F(ZeStandin, TilesHaveTheirOwnTimesOnlyIfPacketsAreTiles) {
  const ProfileRecord record = time_one(tiled(), (1ULL << 32) - 500, 384);
  ASSERT_THAT(record.tiles, SizeIs(2));
  EXPECT_EQ(record.tiles[0].start_ns, record.timestamps->start_ns);
  EXPECT_EQ(record.tiles[0].end_ns - record.tiles[0].start_ns, 10'000U);
  EXPECT_EQ(record.tiles[1].end_ns, record.timestamps->end_ns);

  for (const std::uint32_t packets : {0U, 1U, 4U}) {
    script().timestamp_packets = packets;
    const ProfileRecord other = time_one(tiled(), 0, 384);
    EXPECT_THAT(other.tiles, IsEmpty());
    EXPECT_EQ(other.duration_ns, 20'000U);
  }
  script().timestamp_packets = 2;
  EXPECT_THAT(time_one(plain(), 0, 384).tiles, IsEmpty());
}

TEST_F(ZeStandin, ADeviceWithNoTimerIsCountedButNotTimed) {
  Workbench bench(with_timer({.hertz = 2'000'000'000}));
  script().api_version = ZE_API_VERSION_1_0;  // Its ticks then round down to 0 ns.
  auto list = bench.list();
  bench.launch(list);
  EXPECT_EQ(bench.finish().at(0).untimed_reason, "the driver does not describe its timer");
}

TEST_F(ZeStandin, ASpanCoversItsCommandsOnEitherKindOfList) {
  Workbench bench(plain());
  for (const auto kind : {ze::ListKind::immediate, ze::ListKind::regular}) {
    auto list = bench.list(kind);
    auto span = must(ze::start(bench.profiler, list, "step"));
    for (int i = 0; i < 3; ++i) bench.launch(list);
    auto other = bench.list(kind);
    EXPECT_THAT(must_fail(ze::stop(bench.profiler, other, span)).message,
                HasSubstr("not started on"));
    must(ze::stop(bench.profiler, list, std::move(span)));
    if (kind == ze::ListKind::regular) {
      zeCommandListClose(list);
      must(ze::execute(bench.profiler, bench.queue, list));
    }
    EXPECT_THAT(durations_of(bench.finish()), ElementsAre(10'000, 10'000, 10'000, 30'000));
  }
}

TEST_F(ZeStandin, TheCallersOwnEventCanBeTracked) {
  Workbench bench(plain());
  const auto list = bench.list();
  for (ze_event_handle_t event :
       {bench.event(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP), bench.event()}) {
    must(ze::enqueue(list, bench.kernel, {64}, {.signal = event}));
    must(ze::track(bench.profiler, bench.device, event, "mine"));
  }
  const auto records = bench.finish();
  EXPECT_THAT(durations_of(records), ElementsAre(10'000, 0));
  EXPECT_LE(records[0].timestamps->end_ns, host_time_ns());
  EXPECT_THAT(records[1].untimed_reason, HasSubstr("zeEventQueryKernelTimestamp"));
}

}  // namespace
}  // namespace oclze::test
