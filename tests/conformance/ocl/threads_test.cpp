#include <algorithm>

#include "conformance/ocl/fixture.hpp"

namespace oclze::test {
namespace {

constexpr const char* marked_source = R"(
void finish(global int* values, float value OCLZE_THREADS_PARAMETER) {
  if (value < 0) values[0] = 0;
  OCLZE_THREAD_END();
}

kernel void spin(global int* values, uint work, uint leaving_group OCLZE_THREADS_PARAMETER) {
  OCLZE_THREAD_BEGIN();
  float value = get_local_id(0);
  for (uint i = 0; i < work; ++i) value = value * 0.999f + 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_group_id(0) == leaving_group) return;
  finish(values, value OCLZE_THREADS_ARGUMENT);
}
)";

class OclThreads : public Ocl {
 protected:
  static constexpr cl_uint none = UINT32_MAX;

  ThreadTimes run(const LaunchShape& shape, cl_uint work, std::size_t capacity,
                  cl_uint leaving_group = none) {
    const auto buffer = must(ocl::create_thread_buffer(context, capacity));
    must(ocl::launch(queue, spin, shape, nullptr, work, leaving_group, buffer));
    return must(ocl::read_threads(queue, buffer, marks));
  }

  ThreadMarks marks = must(thread_marks_for(must(ocl::device_info(device))));
  ocl::Kernel spin = must(ocl::create_kernel(
      build(std::string(thread_marks_source()) + marked_source, marks.options), "spin"));
};

TEST_F(OclThreads, OnRealDevice_EachThreadHasOneRecordInDispatchOrder) {
  const LaunchShape shape{Range(48, 8, 4), Range(16, 2, 2)};
  const ThreadTimes times = run(shape, 100, thread_capacity(marks, shape));
  const std::size_t a_group =
      marks.min_lanes ? items / must(ocl::kernel_resources(spin, device)).simd_width.value_or(1)
                      : 1;
  ASSERT_THAT(times.threads, SizeIs(24 * a_group));
  for (std::size_t i = 0; i < times.threads.size(); ++i) {
    const HardwareThread& thread = times.threads[i];
    EXPECT_THAT((std::array{thread.dispatch_index, thread.group, thread.thread_in_group}),
                ElementsAre(i, i / a_group, i % a_group));
    EXPECT_GT(thread.raw_end, thread.raw_start);
  }
  EXPECT_EQ(times.overflow + times.unfinished, 0);
}

TEST_F(OclThreads, OnRealDevice_WhatIsLeftOutIsCounted) {
  const LaunchShape shape{10, 1};
  const ThreadTimes times = run(shape, 1, 6, 2);
  EXPECT_THAT(times.threads, SizeIs(5));
  EXPECT_EQ(times.overflow, 4);
  EXPECT_EQ(times.unfinished, 1);
}

TEST_F(OclThreads, OnRealDevice_TheMarksEncloseTheWork) {
  // The quickest of many threads, since a busy machine only ever adds time.
  const auto quickest = [&](cl_uint work) {
    return static_cast<double>(must(summarize_threads(run({200, 1}, work, 200))).min_duration);
  };
  quickest(1);
  EXPECT_THAT(quickest(50'000) / quickest(5'000), AllOf(testing::Gt(4), testing::Lt(25)));
}

TEST_F(OclThreads, OnIntelGpu_NoLengthIsClaimedForATick) { EXPECT_EQ(marks.tick_ns, std::nullopt); }

TEST_F(OclThreads, OnOtherDevice_TicksHaveTheLengthThatIsClaimed) {
  double closest = 0;
  for (int attempt = 0; attempt < 5; ++attempt) {
    Profiler profiler;
    const auto buffer = must(ocl::create_thread_buffer(context, 1));
    must(ocl::launch(profiler, queue, spin, {1, 1}, nullptr, cl_uint{10'000'000}, none, buffer));
    must(profiler.sync());
    const auto ticks =
        static_cast<double>(must(ocl::read_threads(queue, buffer, marks)).threads.at(0).end);
    const auto event_ns = static_cast<double>(profiler.records().at(0).duration_ns.value_or(1));
    closest = std::max(closest, ticks * marks.tick_ns.value_or(0) / event_ns);
  }
  EXPECT_THAT(closest, AllOf(testing::Gt(0.6), testing::Lt(1.02)));
}

TEST_F(OclThreads, AForgottenParameterIsAPlainError) {
  const auto source =
      std::string(thread_marks_source()) + "kernel void k(int a) { OCLZE_THREAD_BEGIN(); }";
  EXPECT_THAT(must_fail(ocl::build_from_source(context, device, source, marks.options)).build_log,
              HasSubstr("undeclared identifier"));
}

TEST_F(OclThreads, SwitchedOffTheMarksTakeNoArgument) {
  const auto off =
      must(ocl::create_kernel(build(std::string(thread_marks_source()) + marked_source), "spin"));
  EXPECT_THAT(must(ocl::kernel_arguments(off)), SizeIs(3));
}

TEST_F(OclThreads, OnIntelGpu_SwitchedOffTheMarksLeaveNoCode) {
  const auto off =
      must(ocl::create_kernel(build(std::string(thread_marks_source()) + marked_source), "spin"));
  const auto without = build(marked_source,
                             "-DOCLZE_THREADS_PARAMETER= -DOCLZE_THREADS_ARGUMENT= "
                             "-DOCLZE_THREAD_BEGIN()= -DOCLZE_THREAD_END()=");
  EXPECT_EQ(must(ocl::kernel_isa(off, device)),
            must(ocl::kernel_isa(must(ocl::create_kernel(without, "spin")), device)));
}

}  // namespace
}  // namespace oclze::test
