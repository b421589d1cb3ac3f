#include <algorithm>
#include <set>
#include <thread>

#include "ocl/fixture.hpp"

namespace oclze::test {
namespace {

using namespace std::chrono_literals;

class OclStandinProfiling : public OclStandin {
 protected:
  ProfileRecord launch_and_sync() {
    profiler.clear();
    must(ocl::launch(profiler, bench.queue, bench.kernel, {64}, 1));
    must(profiler.sync(5s));
    return profiler.records().at(0);
  }

  /// Tracks a launch long after it was made, on a device whose clock nothing has been compared to.
  void expect_tracked_in_place(cl_device_id device) {
    const Workbench fresh(device);
    must(ocl::set_arguments(fresh.kernel, 1));
    ocl::Event event;
    const std::uint64_t before = host_time_ns();
    must(ocl::enqueue(fresh.queue, fresh.kernel, {1}, {.signal = event.out()}));
    const std::uint64_t after = host_time_ns();
    std::this_thread::sleep_for(200ms);

    for (int i = 0; i < 3; ++i) must(ocl::track(profiler, event, "late"));
    must(profiler.sync(5s));
    EXPECT_EQ(observed().markers, 1U);
    ASSERT_THAT(profiler.records(), SizeIs(3));
    for (const auto& record : profiler.records()) {
      EXPECT_GT(record.timestamps->queued_ns, before - 100'000'000);
      EXPECT_LE(record.timestamps->queued_ns, after);
    }
  }

  Workbench bench{named("fused")};
  Profiler profiler;
};

TEST_F(OclStandinProfiling, ASampledLaunchIsCountedButHasNoEventUnlessItsCallerWantsOne) {
  Profiler sampling({.sample = 64});
  for (int i = 0; i < 6400; ++i) must(ocl::launch(sampling, bench.queue, bench.kernel, {64}, 1));
  must(sampling.sync(5s));
  const KernelStats stats = *sampling.query("add");
  EXPECT_EQ(stats.calls, 6400U);
  EXPECT_EQ(observed().launches, 6400U);
  EXPECT_THAT(stats.time->count, AllOf(testing::Gt(56U), testing::Lt(186U)));
  EXPECT_EQ(observed().events_made, stats.time->count);
  EXPECT_THAT(sampling.records(), SizeIs(stats.time->count));
  EXPECT_EQ(stats.estimate->total_ns, 640'000U);
  EXPECT_EQ(sampling.total_ns(), 640'000U);

  ocl::Event event;
  must(ocl::enqueue(sampling, bench.queue, bench.kernel, {64}, {.signal = event.out()}));
  EXPECT_NE(event.get(), nullptr);

  sampling.clear();
  for (int i = 0; i < 16; ++i) must(ocl::launch(sampling, bench.queue, bench.kernel, {64}, 1));
  must(sampling.sync(5s));
  EXPECT_EQ(sampling.query("add")->time->count, 16U);
}

TEST_F(OclStandinProfiling, AKernelThatTheLibraryMadeIsAskedAboutOnce) {
  launch_and_sync();
  const std::size_t queries = observed().kernel_queries;
  for (int i = 0; i < 100; ++i) must(ocl::enqueue(profiler, bench.queue, bench.kernel, {64}));
  EXPECT_EQ(observed().kernel_queries, queries);
}

TEST_F(OclStandinProfiling, AReusedHandleHasItsOwnNameWhoeverMadeAndReleasedIt) {
  script().reuses_kernel_handles = true;
  std::set<cl_kernel> handles;
  std::vector<std::string> names;
  const auto launch = [&](cl_kernel kernel) {
    handles.insert(kernel);
    for (int i = 0; i < 2; ++i) must(ocl::launch(profiler, bench.queue, kernel, {64}, 1));
  };
  for (const char* way : {"held", "held", "native", "native", "held", "given_up", "native"}) {
    const std::string name = way + std::to_string(names.size());
    names.insert(names.end(), 2, name);
    const auto program = must(ocl::build_from_source(bench.context, bench.device, name + " int"));
    if (name.starts_with("held")) {
      launch(must(ocl::create_kernel(program, name)));
      continue;
    }
    cl_kernel kernel = name.starts_with("native")
                           ? clCreateKernel(program, name.c_str(), nullptr)
                           : must(ocl::create_kernel(program, name)).release();
    launch(kernel);
    clReleaseKernel(kernel);
  }
  must(profiler.sync(5s));
  EXPECT_THAT(handles, SizeIs(1));
  std::vector<std::string> recorded;
  std::ranges::transform(profiler.records(), std::back_inserter(recorded), &ProfileRecord::name);
  EXPECT_EQ(recorded, names);
}

TEST_F(OclStandinProfiling, SyncFlushesAndGivesExactIntervals) {
  script().times = {0, 7, 30, 5'000'000'030};
  const ProfileRecord record = launch_and_sync();
  EXPECT_EQ(record.duration_ns, 5'000'000'000U);
  EXPECT_EQ(record.timestamps->submit_ns - record.timestamps->queued_ns, 7U);
  EXPECT_EQ(record.timestamps->start_ns - record.timestamps->submit_ns, 23U);
  EXPECT_EQ(record.resources.registers, 128U);
  EXPECT_EQ(record.resources.spill_bytes, std::nullopt);
}

TEST_F(OclStandinProfiling, OddTimesNeverWrap) {
  script().times = {0, 10, 20, 20};
  EXPECT_EQ(launch_and_sync().duration_ns, 0U);

  script().times = {0, 25, 20, 30};
  const Timestamps early_start = *launch_and_sync().timestamps;
  EXPECT_EQ(early_start.submit_ns, early_start.start_ns);

  script().times = {0, 10, 20, 19};
  EXPECT_EQ(launch_and_sync().duration_ns, std::nullopt);
}

TEST_F(OclStandinProfiling, AFailedCommandIsCountedWithItsStatus) {
  script().command_status = CL_OUT_OF_RESOURCES;
  EXPECT_EQ(launch_and_sync().untimed_reason, "the command failed with CL_OUT_OF_RESOURCES");
  EXPECT_EQ(profiler.query("add")->calls, 1U);
}

TEST_F(OclStandinProfiling, AHungDeviceHangsNeitherSyncNorTheDestructor) {
  script().stalled = true;
  must(ocl::launch(profiler, bench.queue, bench.kernel, {64}, 1));
  EXPECT_EQ(must_fail(profiler.sync(5ms)).kind, ErrorKind::timeout);
  EXPECT_EQ(observed().early_time_queries, 0U);
}

TEST_F(OclStandinProfiling, AQuestionThatWouldBlockHoldsUpNeitherALaunchNorAReport) {
  standin::ocl::set_spinning(true);
  for (int i = 0; i < 5000; ++i) must(ocl::launch(profiler, bench.queue, bench.kernel, {64}, 1));
  EXPECT_THAT(profiler.records(), IsEmpty());
  EXPECT_EQ(must_fail(profiler.sync(5ms)).kind, ErrorKind::timeout);
  standin::ocl::set_spinning(false);
  must(profiler.sync(60s));
  EXPECT_THAT(profiler.records(), SizeIs(5000));
}

TEST_F(OclStandinProfiling, DisabledItAddsNoDriverCall) {
  profiler.set_enabled(false);
  must(ocl::set_arguments(bench.kernel, 1));
  standin::ocl::reset();
  must(ocl::enqueue(profiler, bench.queue, bench.kernel, {64}));
  must(ocl::stop(profiler, must(ocl::start(profiler, bench.queue, "span"))));
  EXPECT_EQ(observed().calls, 1U);
  EXPECT_EQ(observed().events_made, 0U);
}

TEST_F(OclStandinProfiling, AMarkerPlacesALateEvent) { expect_tracked_in_place(named("old")); }

TEST_F(OclStandinProfiling, TheTimerPlacesItWhereMarkersHaveNoQueuedTime) {
  script().stamps_markers = false;
  expect_tracked_in_place(named("cpu"));
}

}  // namespace
}  // namespace oclze::test
