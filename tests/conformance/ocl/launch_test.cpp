#include "conformance/ocl/fixture.hpp"

// After the fixture, which chooses the version of OpenCL.
#include <CL/cl_ext.h>

namespace oclze::test {
namespace {

TEST_F(Ocl, EveryKindOfValueArrives) {
  const auto program = build(R"(
      typedef struct { int a; char b; } Pair;
      kernel void k(global int* out, Pair pair, int2 v, local int* scratch, global int* absent) {
        const int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
        scratch[get_local_id(0)] = pair.a * i + pair.b + v.y + (absent == 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        out[i] = scratch[get_local_id(0)];
      })");
  struct Pair {
    cl_int a;
    cl_char b;
  };
  const auto buffer = counting_buffer();
  must(ocl::launch(queue, must(ocl::create_kernel(program, "k")), {{16, 4}, Range(8, 1)}, buffer,
                   Pair{3, 100}, cl_int2{{0, 20}}, LocalMemory{8 * sizeof(cl_int)}, nullptr));
  expect_values(buffer, 3, 121);
}

TEST_F(Ocl, MistakesNameTheKernelAndTheArgument) {
  const auto scale = kernel("scale");
  const auto buffer = counting_buffer();
  EXPECT_EQ(must_fail(ocl::launch(queue, scale, {items}, buffer)).message,
            "'scale' takes 2 arguments, not 1");
  EXPECT_THAT(must_fail(ocl::launch(queue, scale, {items}, 'x', 1)).message,
              AllOf(HasSubstr("argument 0 of 'scale'"), HasSubstr("given 1 bytes")));
  EXPECT_THAT(must_fail(ocl::launch(queue, scale, {{8, 8}, 8}, buffer, 1)).message,
              HasSubstr("'scale' over 8x8 in groups of 8: the two sizes differ"));
  EXPECT_EQ(must_fail(ocl::launch(queue, scale, {1 << 20, 1 << 20}, buffer, 1)).call,
            "clEnqueueNDRangeKernel");
}

TEST_F(Ocl, OnRealDevice_ALaunchWaitsForItsEventsAndSignalsItsOwn) {
  const auto scale = kernel("scale");
  const auto buffer = counting_buffer();
  must(ocl::set_arguments(scale, buffer, 2));
  const ocl::Event gate(clCreateUserEvent(context, nullptr));
  ocl::Event done;
  Profiler profiler;
  must(ocl::enqueue(profiler, queue, scale, {items}, {{gate}, done.out()}));
  EXPECT_EQ(must_fail(profiler.sync(std::chrono::milliseconds(50))).kind, ErrorKind::timeout);
  EXPECT_THAT(must_fail(ocl::track(profiler, gate, "gate")).message, HasSubstr("user event"));

  clSetUserEventStatus(gate, CL_COMPLETE);
  must(profiler.sync());
  EXPECT_EQ(clWaitForEvents(1, &done.get()), CL_SUCCESS);
  expect_values(buffer, 2);
}

TEST_F(Ocl, OnRealDevice_SharedVirtualMemoryIsAnArgument) {
  auto* values = static_cast<cl_int*>(clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof(cl_int), 0));
  ASSERT_NE(values, nullptr);
  cl_int value = 6;
  clEnqueueSVMMemcpy(queue, CL_TRUE, values, &value, sizeof value, 0, nullptr, nullptr);
  must(ocl::launch(queue, kernel("scale"), {1}, ocl::SvmPointer{values}, 7));
  clEnqueueSVMMemcpy(queue, CL_TRUE, &value, values, sizeof value, 0, nullptr, nullptr);
  clSVMFree(context, values);
  EXPECT_EQ(value, 42);
}

TEST_F(Ocl, UnifiedSharedMemoryIsAnArgumentOnIntelOnly) {
  const auto scale = kernel("scale");
  if (!driver().intel) {
    EXPECT_EQ(must_fail(ocl::set_argument(scale, 0, ocl::UsmPointer{})).kind,
              ErrorKind::unsupported);
    return;
  }
  const auto function = [&](const char* name) {
    return clGetExtensionFunctionAddressForPlatform(must(ocl::platform_of(device)), name);
  };
  const auto allocate = reinterpret_cast<clHostMemAllocINTEL_fn>(function("clHostMemAllocINTEL"));
  const auto release = reinterpret_cast<clMemFreeINTEL_fn>(function("clMemFreeINTEL"));
  auto* value = static_cast<cl_int*>(allocate(context, nullptr, sizeof(cl_int), 0, nullptr));
  ASSERT_NE(value, nullptr);
  *value = 6;
  must(ocl::launch(queue, scale, {1}, ocl::UsmPointer{value}, 7));
  clFinish(queue);
  EXPECT_EQ(*value, driver().executes ? 42 : 6);
  release(context, value);
}

}  // namespace
}  // namespace oclze::test
