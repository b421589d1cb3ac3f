#include "conformance/ze/fixture.hpp"

namespace oclze::test {
namespace {

constexpr unsigned char marked[] = {
#include "marked.spv.inc"
};

using ZeThreads = Ze;

TEST_F(ZeThreads, AModuleWithMarksBuildsRunsAndIsRead) {
  const ThreadMarks marks = must(thread_marks_for(must(ze::device_info(device))));
  EXPECT_EQ(marks.options, "-DOCLZE_THREADS=1") << "as marked.cl has it";
  const auto program = must(ze::build_from_spirv(context, device, marked));
  auto kernel = must(ze::create_kernel(program, "marked"));
  const LaunchShape shape{items, items};
  const auto buffer =
      must(ze::create_thread_buffer(context, device, thread_capacity(marks, shape)));

  Profiler profiler;
  auto list = must(ze::create_command_list(context, device));
  must(ze::launch(profiler, list, kernel, shape, values, buffer));
  must(profiler.sync());
  const auto times = ze::read_threads(buffer, marks);
  if (driver().executes) {
    EXPECT_THAT(must(times).threads,
                SizeIs(items / must(ze::kernel_resources(kernel)).simd_width.value_or(1)));
  } else {
    // Nothing executes, though the driver makes some copies on the host.
    EXPECT_TRUE(times ? times->threads.empty() : times.error().kind == ErrorKind::invalid_argument);
  }
}

}  // namespace
}  // namespace oclze::test
