#include "conformance/ze/fixture.hpp"

namespace oclze::test {
namespace {

class ZeProfiling : public Ze {
 protected:
  /// Waits. On a real device each record must have a time, and on a simulated one none may.
  void expect_records(std::size_t count) {
    must(profiler.sync());
    const auto records = profiler.records();
    EXPECT_THAT(records, SizeIs(count));
    for (const auto& record : records) {
      EXPECT_EQ(record.duration_ns.has_value(), driver().executes) << record.untimed_reason;
      EXPECT_LT(record.duration_ns.value_or(0), 10'000'000'000U);
      if (!driver().executes) {
        EXPECT_THAT(record.untimed_reason, HasSubstr("simulated"));
      }
    }
  }

  void launch_alone(ze::CommandList& list, const ze::Kernel& kernel) {
    must(ze::enqueue(profiler, list, kernel, {items}));
    ASSERT_EQ(zeCommandListAppendBarrier(list, nullptr, 0, nullptr), ZE_RESULT_SUCCESS);
  }

  ze::Program module = build();
  ze::Kernel scale = must(ze::create_kernel(module, "scale"));
  Profiler profiler;
};

TEST_F(ZeProfiling, AnImmediateListRunsACloneCopiesAndFills) {
  must(ze::set_arguments(scale, values, 3));
  const auto clone = must(ze::clone_kernel(scale));
  EXPECT_TRUE(clone.arguments_kept);
  must(ze::set_argument(scale, 1, 5));

  auto list = must(ze::create_command_list(context, device));
  auto span = must(ze::start(profiler, list, "step"));
  launch_alone(list, scale);
  launch_alone(list, clone.kernel);
  must(ze::stop(profiler, list, std::move(span)));
  const int zero = 0;
  must(ze::fill(profiler, list, values + items, {&zero, sizeof zero}, bytes / 2));
  must(ze::copy(profiler, list, values + items + items / 2, values, bytes / 2));
  expect_records(5);
  expect_values(15);
  EXPECT_EQ(profiler.records().back().bytes, bytes / 2);
  EXPECT_EQ(profiler.device_name(), must(ze::device_info(device)).name);
}

TEST_F(ZeProfiling, ARegularListGivesARecordAnExecution) {
  const auto queue = must(ze::create_queue(context, device));
  auto list = must(ze::create_command_list(context, device, ze::ListKind::regular));
  must(ze::set_arguments(scale, values, 2));
  for (int round = 1; round <= 2; ++round) {
    launch_alone(list, scale);
    ASSERT_EQ(zeCommandListClose(list), ZE_RESULT_SUCCESS);
    for (int i = 0; i < 4; ++i) must(ze::execute(profiler, queue, list));
    ASSERT_EQ(zeCommandQueueSynchronize(queue, 60'000'000'000), ZE_RESULT_SUCCESS);
    must(ze::reset(list));
  }
  expect_records(8);
  expect_values(256);
}

TEST_F(ZeProfiling, MistakesNameTheKernelAndAreNotCounted) {
  auto list = must(ze::create_command_list(context, device));
  EXPECT_EQ(must_fail(ze::launch(profiler, list, scale, {items}, values)).message,
            "'scale' takes 2 arguments, not 1");
  EXPECT_THAT(
      must_fail(ze::launch(profiler, list, scale, {1 << 20, 1 << 20}, values, 1)).message,
      HasSubstr("launching 'scale' over 1048576 in groups of 1048576: zeKernelSetGroupSize"));
  expect_records(0);
}

TEST_F(ZeProfiling, OnSimulatedGpu_NoMetricsIsAnErrorAndLaunchesGoOn) {
  auto list = must(ze::create_command_list(context, device));
  EXPECT_EQ(must_fail(ze::metric_groups(device)).kind, ErrorKind::unsupported);
  EXPECT_THAT(must_fail(ze::select_metrics(list, {"GpuTime"})).message, HasSubstr("no metrics"));
  must(ze::launch(profiler, list, scale, {items}, values, 1));
  expect_records(1);
}

}  // namespace
}  // namespace oclze::test
