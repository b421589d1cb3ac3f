#include <set>

#include "ze/fixture.hpp"

namespace oclze::test {
namespace {

using namespace std::string_literals;

TEST_F(ZeStandin, ACloneKeepsArgumentsGroupSizeAndIndirectAccess) {
  Workbench bench(plain());
  must(ze::set_arguments(bench.kernel, LocalMemory{3}, 0x64636261));
  must(ze::set_group_size(bench.kernel, {8, 4}));
  zeKernelSetIndirectAccess(bench.kernel, ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED);
  const auto clone = must(ze::clone_kernel(must(ze::clone_kernel(bench.kernel)).kernel));
  EXPECT_TRUE(clone.arguments_kept);
  must(ze::set_arguments(bench.kernel, nullptr, 0));

  const auto list = bench.list(ze::ListKind::regular);
  const ze_group_count_t groups{1, 1, 1};
  ASSERT_EQ(zeCommandListAppendLaunchKernel(list, clone.kernel, &groups, nullptr, 0, nullptr),
            ZE_RESULT_SUCCESS);
  EXPECT_THAT(observed().last_launch.arguments, ElementsAre("\0\0\0"s, "abcd"));
  EXPECT_THAT(observed().last_launch.group_size, ElementsAre(8, 4, 1));
  EXPECT_EQ(observed().last_launch.indirect_access, ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED);
}

TEST_F(ZeStandin, AProfiledKernelIsAskedAboutOnce) {
  Workbench bench(plain());
  must(ze::set_arguments(bench.kernel, std::uint64_t{64}, 2));
  auto list = bench.list();
  bench.launch(list);
  const std::size_t queries = observed().kernel_queries;
  for (int i = 0; i < 100; ++i) bench.launch(list);
  EXPECT_EQ(observed().kernel_queries, queries);
  EXPECT_THAT(bench.finish(), SizeIs(101));
}

TEST_F(ZeStandin, AReusedHandleIsProfiledUnderItsOwnName) {
  script().reuses_kernel_handles = true;
  Workbench bench(plain());
  auto list = bench.list();
  std::set<ze_kernel_handle_t> handles;
  for (const bool is_native : {false, true}) {
    for (const char* name : {"reverse", "add_constant"}) {
      const ze::Kernel kernel = must(ze::create_kernel(bench.program, name));
      must(ze::set_arguments(kernel, nullptr));
      handles.insert(kernel.get());
      must(ze::enqueue(bench.profiler, list, is_native ? ze::KernelRef(kernel.get()) : kernel,
                       {64}));
      EXPECT_EQ(bench.finish().at(0).name, name);
    }
  }
  // A loader that wraps handles gives them addresses of its own.
  if (std::getenv("ZE_ENABLE_LOADER_INTERCEPT") == nullptr) {
    EXPECT_THAT(handles, SizeIs(1));
  }
}

TEST_F(ZeStandin, EachProfiledLaunchHasTheLocalMemoryOfItsOwnArguments) {
  Workbench bench(plain());
  auto list = bench.list();
  for (const std::size_t bytes : {1024U, 4096U}) {
    must(ze::set_arguments(bench.kernel, LocalMemory{bytes}, 2));
    bench.launch(list);
    EXPECT_EQ(bench.finish().at(0).resources.local_bytes, bytes);
    zeKernelSetArgumentValue(bench.kernel, 0, 2 * bytes, nullptr);
    bench.launch(list);
    EXPECT_EQ(bench.finish().at(0).resources.local_bytes, 2 * bytes);
  }
}

TEST_F(ZeStandin, AShapeCountsWorkItems) {
  Workbench bench(plain());
  const auto list = bench.list(ze::ListKind::regular);
  must(ze::enqueue(list, bench.kernel, {{640, 480, 2}, Range(16, 8, 1)}));
  EXPECT_THAT(observed().last_launch.groups, ElementsAre(40, 60, 2));
  must(ze::enqueue(list, bench.kernel, {{48, 3}}));
  EXPECT_THAT(observed().last_launch.group_size, ElementsAre(16, 1, 1));
  EXPECT_THAT(observed().last_launch.groups, ElementsAre(3, 3, 1));
  must(ze::enqueue(list, bench.kernel, {1ULL << 33, 256}));
  EXPECT_THAT(observed().last_launch.groups, ElementsAre(1 << 25, 1, 1));

  EXPECT_THAT(must_fail(ze::enqueue(list, bench.kernel, {100, 16})).message,
              HasSubstr("100 is not a multiple of the group size 16"));
  for (const LaunchShape& shape : {LaunchShape{0}, {64, 0}, {1ULL << 33, 1}}) {
    EXPECT_EQ(must_fail(ze::enqueue(list, bench.kernel, shape)).kind, ErrorKind::invalid_argument);
  }
}

TEST_F(ZeStandin, BuildsGiveTheirLogsAndAreDumpedWithoutIsa) {
  const Workbench bench(plain());
  must(configure_dump({.enabled = true}));
  std::string log;
  must(ze::build_from_spirv(bench.context, bench.device, spirv_kernels(), "", {}, &log));
  EXPECT_EQ(log, "warning: this is a stand-in");
  EXPECT_THAT(names_in(only_entry("oclze-dump/kernels/scale")),
              AllOf(Contains("program.bin"), Not(Contains("scale.isa"))));
  EXPECT_EQ(must_fail(ze::kernel_isa(bench.kernel)).kind, ErrorKind::unsupported);

  const Error error =
      must_fail(ze::build_from_spirv(bench.context, bench.device, spirv_kernels(), "-fail"));
  EXPECT_EQ(error.kind, ErrorKind::build_failed);
  leaks_on_purpose = std::getenv("ZE_ENABLE_LOADER_INTERCEPT") != nullptr;
  EXPECT_THAT(error.build_log, HasSubstr(leaks_on_purpose ? "several drivers" : "error: as asked"));
  EXPECT_THAT(names_in("oclze-dump/builds"), SizeIs(2));
}

}  // namespace
}  // namespace oclze::test
