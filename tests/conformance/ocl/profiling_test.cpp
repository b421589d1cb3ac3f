#include <thread>

#include "conformance/ocl/fixture.hpp"

namespace oclze::test {
namespace {

class OclProfiling : public Ocl {
 protected:
  OclProfiling() { must(ocl::set_arguments(scale, buffer, 1)); }

  static std::uint64_t drivers_duration(cl_event event) {
    cl_ulong start = 0;
    cl_ulong end = 0;
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr);
    return end - start;
  }

  ocl::Kernel scale = kernel("scale");
  ocl::Memory buffer = counting_buffer();
  Profiler profiler;
};

TEST_F(OclProfiling, OnRealDevice_ALongKernelIsNotColdBesideItsNamesake) {
  const char* source =
      "kernel void k(global int* p) { for (int i = 0; i < N; ++i) p[0] = p[0] * p[1] + i; }";
  for (const auto& [options, launches] : {std::pair("-DN=3000000", 1), {"-DN=1", 9}}) {
    const auto namesake = must(
        ocl::create_kernel(must(ocl::build_from_source(context, device, source, options)), "k"));
    must(ocl::launch(queue, namesake, {1}, buffer));
    for (int i = 0; i < launches; ++i) must(ocl::launch(profiler, queue, namesake, {1}, buffer));
    must(profiler.sync());
  }
  EXPECT_GE(profiler.query("k")->warm->total_ns, profiler.records().at(0).duration_ns);
}

TEST_F(OclProfiling, EachLaunchHasTheLocalMemoryOfItsOwnArguments) {
  const auto program = build(
      "kernel void k(global int* p, local int* l) { l[p[0]] = 1; barrier(CLK_LOCAL_MEM_FENCE); "
      "p[1] = l[0]; }");
  const ocl::Kernel held = must(ocl::create_kernel(program, "k"));
  const ocl::Kernel native(clCreateKernel(program, "k", nullptr));
  std::vector<std::optional<std::uint64_t>> drivers_own;
  for (cl_kernel kernel : {held.get(), native.get()}) {
    must(ocl::set_arguments(kernel, buffer, LocalMemory{4}));
    for (const std::size_t bytes : {1024U, 8192U, 8192U, 1024U}) {
      clSetKernelArg(kernel, 1, bytes, nullptr);
      must(ocl::enqueue(profiler, queue, kernel, {1}));
      drivers_own.push_back(must(ocl::kernel_resources(kernel, device)).local_bytes);
    }
  }
  must(profiler.sync());
  std::vector<std::optional<std::uint64_t>> recorded;
  for (const ProfileRecord& record : profiler.records())
    recorded.push_back(record.resources.local_bytes);
  EXPECT_EQ(recorded, drivers_own);
  if (!driver().executes) return;  // Intel's driver 22.43 leaves local arguments out.
  EXPECT_GE(recorded.at(1), 8192U);
  EXPECT_LT(recorded.at(3), 8192U);
}

TEST_F(OclProfiling, OnRealDevice_ARecordHasTheDriversDurationOnTheHostsClock) {
  ocl::Event event;
  const std::uint64_t before = host_time_ns();
  must(ocl::enqueue(profiler, queue, scale, {items, 16}, {.signal = event.out()}));
  must(profiler.sync());
  const std::uint64_t after = host_time_ns();

  const ProfileRecord record = profiler.records().at(0);
  EXPECT_EQ(record.name, "scale");
  EXPECT_EQ(to_string(record.shape->global) + "/" + to_string(*record.shape->local), "64/16");
  EXPECT_TRUE(record.resources.local_bytes);
  ASSERT_EQ(record.duration_ns, drivers_duration(event)) << record.untimed_reason;
  const Timestamps& t = *record.timestamps;
  const std::array order{before, t.queued_ns, t.submit_ns, t.start_ns, t.end_ns, after};
  EXPECT_TRUE(std::ranges::is_sorted(order)) << testing::PrintToString(order);
  EXPECT_EQ(profiler.device_name(), must(ocl::device_info(device)).name);
}

TEST_F(OclProfiling, OnRealDevice_ATrackedEventKeepsItsPlaceInTime) {
  std::this_thread::sleep_for(std::chrono::seconds(1));  // Until earlier clock readings are stale.
  ocl::Event event;
  const std::uint64_t before = host_time_ns();
  must(ocl::enqueue(queue, scale, {items}, {.signal = event.out()}));
  const std::uint64_t after = host_time_ns();
  clFinish(queue);
  std::this_thread::sleep_for(std::chrono::milliseconds(200));

  must(ocl::track(profiler, event, "mine"));
  const std::uint64_t expected = drivers_duration(event);
  event.reset();
  must(profiler.sync());
  const ProfileRecord record = profiler.records().at(0);
  ASSERT_EQ(record.duration_ns, expected) << record.untimed_reason;
  EXPECT_GT(record.timestamps->queued_ns, before - 100'000'000);
  EXPECT_LT(record.timestamps->queued_ns, after + 100'000'000);
}

TEST_F(OclProfiling, OnRealDevice_ATrackedEventDoesNotWaitForLaterWork) {
  std::this_thread::sleep_for(std::chrono::seconds(1));
  ocl::Event event;
  must(ocl::enqueue(queue, scale, {items}, {.signal = event.out()}));
  clFinish(queue);
  const ocl::Event gate(clCreateUserEvent(context, nullptr));
  must(ocl::enqueue(queue, scale, {items}, {{gate}}));

  must(ocl::track(profiler, event, "mine"));
  EXPECT_TRUE(profiler.sync(std::chrono::seconds(10)));
  clSetUserEventStatus(gate, CL_COMPLETE);
  clFinish(queue);
  EXPECT_EQ(profiler.total_ns(), drivers_duration(event));
}

TEST_F(OclProfiling, OnRealDevice_ASpanCoversWhatItEncloses) {
  auto span = must(ocl::start(profiler, queue, "step"));
  for (int i = 0; i < 5; ++i) must(ocl::enqueue(profiler, queue, scale, {items}));
  must(ocl::stop(profiler, std::move(span)));
  must(profiler.sync());
  ASSERT_TRUE(profiler.query("step")->time) << profiler.count_table();
  EXPECT_GE(profiler.query("step")->time->total_ns, profiler.query("scale")->time->total_ns);
}

TEST_F(OclProfiling, OnRealDevice_AQueueWithoutProfilingStillRunsAndCounts) {
  queue = must(ocl::create_queue(context, device, 0));
  must(ocl::launch(profiler, queue, scale, {items}, buffer, 3));
  must(profiler.sync());
  expect_values(buffer, 3);
  EXPECT_EQ(profiler.query("scale")->calls, 1U);
  EXPECT_EQ(profiler.query("scale")->time, std::nullopt);
  EXPECT_THAT(profiler.count_table(), HasSubstr("lacks CL_QUEUE_PROFILING_ENABLE"));
}

TEST_F(OclProfiling, OnRealDevice_ThreadsShareAProfiler) {
  std::vector<std::jthread> threads(4);
  for (auto& thread : threads) {
    thread = std::jthread([&] {
      const auto own_queue = must(ocl::create_queue(context, device));
      const auto own_kernel = must(ocl::clone_kernel(scale)).kernel;
      const auto own_buffer = counting_buffer();
      for (int i = 0; i < 500; ++i) {
        must(ocl::launch(profiler, own_queue, own_kernel, {items}, own_buffer, 1));
      }
      must(profiler.sync());
    });
  }
  threads.clear();
  EXPECT_EQ(profiler.query("scale")->time->count, 2000U) << profiler.count_table();
}

TEST_F(OclProfiling, OnSimulatedGpu_LaunchesAreCountedAndNoTimeIsInvented) {
  auto span = must(ocl::start(profiler, queue, "step"));
  for (int i = 0; i < 3; ++i) must(ocl::enqueue(profiler, queue, scale, {items}));
  must(ocl::stop(profiler, std::move(span)));
  must(profiler.sync());
  EXPECT_EQ(profiler.query("scale")->calls, 3U);
  EXPECT_EQ(profiler.total_ns(), 0U);
  EXPECT_TRUE(profiler.records().at(0).resources.simd_width);
  EXPECT_THAT(profiler.count_table(), HasSubstr("4 launches: the GPU is simulated"));
}

TEST_F(OclProfiling, ARefusedLaunchIsNotCounted) {
  EXPECT_FALSE(ocl::enqueue(profiler, queue, scale, {1 << 20, 1 << 20}));
  EXPECT_THAT(profiler.statistics(), IsEmpty());
}

}  // namespace
}  // namespace oclze::test
