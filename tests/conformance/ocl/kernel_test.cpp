#include "conformance/ocl/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Ocl, AWrongKernelNameListsTheRightOnes) {
  const auto program = build();
  EXPECT_EQ(must(ocl::kernel_name(must(ocl::create_kernel(program, "scale")))), "scale");
  EXPECT_THAT(must_fail(ocl::create_kernel(program, "scal")).message,
              HasSubstr("no kernel 'scal' among [reverse, scale]"));
}

TEST_F(Ocl, ArgumentsHaveTheirNamesAndKinds) {
  const auto program = build(R"(
      typedef struct { int a; float b; } a_struct_with_a_long_name;
      kernel void k(global float* out, constant int* table, local int* scratch, uint count,
                    float4 v, a_struct_with_a_long_name s) {
        scratch[0] = table[count];
        out[0] = v.x + s.b + scratch[1];
      })",
                             "-cl-kernel-arg-info");
  std::vector<std::string> described;
  for (const auto& argument : must(ocl::kernel_arguments(must(ocl::create_kernel(program, "k"))))) {
    described.push_back(std::string(to_string(argument.kind)) + ": " +
                        argument.type_name.value_or("?") + " " + argument.name.value_or("?"));
  }

  // That driver would crash if it were asked.
  const bool old_zebin = driver().name.find("zebin") != std::string::npos &&
                         must(ocl::device_info(device)).driver_version->starts_with("22.43");
  if (old_zebin) {
    EXPECT_EQ(described, std::vector<std::string>(6, "unknown: ? ?"));
  } else {
    EXPECT_THAT(described,
                ElementsAre("global pointer: float* out", "constant pointer: int* table",
                            "local pointer: int* scratch", "scalar: uint count", "vector: float4 v",
                            "structure: a_struct_with_a_long_name s"));
  }
}

TEST_F(Ocl, OnRealDevice_ImagesAndSamplersAreToldFromPointers) {
  const auto program = build(R"(
      kernel void k(read_only image2d_t image, sampler_t sampler, global float4* out) {
        *out = read_imagef(image, sampler, (int2)(0, 0));
      })",
                             "-cl-kernel-arg-info");
  const auto arguments = must(ocl::kernel_arguments(must(ocl::create_kernel(program, "k"))));
  EXPECT_EQ(arguments.at(0).kind, ArgumentKind::image);
  EXPECT_EQ(arguments.at(1).kind, ArgumentKind::sampler);
  EXPECT_EQ(arguments.at(2).kind, ArgumentKind::global_pointer);
}

TEST_F(Ocl, MissingArgumentInfoIsNoError) {
  const auto loaded =
      must(ocl::build_from_binary(context, device, must(ocl::program_binary(build(), device))));
  const auto arguments = must(ocl::kernel_arguments(must(ocl::create_kernel(loaded, "scale"))));
  ASSERT_THAT(arguments, SizeIs(2));
  EXPECT_THAT(arguments[1].kind, testing::AnyOf(ArgumentKind::unknown, ArgumentKind::scalar));
  EXPECT_EQ(arguments[1].type_name.has_value(), arguments[1].kind != ArgumentKind::unknown);
}

TEST_F(Ocl, ResourcesShowLocalMemory) {
  const auto program = build();
  const auto of = [&](const char* name) {
    return must(ocl::kernel_resources(must(ocl::create_kernel(program, name)), device));
  };
  EXPECT_GE(of("reverse").local_bytes, 256U);
  EXPECT_LT(of("scale").local_bytes, 256U);
  EXPECT_EQ(of("scale").spill_bytes.has_value(), driver().intel_gpu());
}

TEST_F(Ocl, OnIntelGpu_ResourcesShowWidthAndSpills) {
  const auto program = build(R"(
      __attribute__((intel_reqd_sub_group_size(16))) kernel void narrow(global int* p) { *p = 1; }
      __attribute__((intel_reqd_sub_group_size(32))) kernel void hungry(global float* p, int n) {
        float sums[288];
        #pragma unroll
        for (int i = 0; i < 288; ++i) sums[i] = p[get_global_id(0) + i * n];
        for (int round = 0; round < n; ++round) {
          #pragma unroll
          for (int i = 0; i < 288; ++i) sums[i] *= sums[(i + 7) % 288];
        }
        #pragma unroll
        for (int i = 0; i < 288; ++i) p[get_global_id(0) + i * n] = sums[i];
      })");
  const auto narrow =
      must(ocl::kernel_resources(must(ocl::create_kernel(program, "narrow")), device));
  const auto hungry =
      must(ocl::kernel_resources(must(ocl::create_kernel(program, "hungry")), device));
  EXPECT_EQ(narrow.simd_width, 16U);
  EXPECT_EQ(narrow.spill_bytes, 0U);
  EXPECT_EQ(hungry.simd_width, 32U);
  EXPECT_GT(hungry.spill_bytes, 0U);
}

TEST_F(Ocl, ACloneKeepsItsArgumentsAndGoesItsOwnWay) {
  auto original = kernel("scale");
  const auto buffer = counting_buffer();
  must(ocl::set_arguments(original, buffer, 3));
  const auto clone = must(ocl::clone_kernel(original));
  ASSERT_TRUE(clone.arguments_kept);

  must(ocl::set_argument(original, 1, 5));
  must(ocl::enqueue(queue, original, {items}));
  original.reset();
  must(ocl::enqueue(queue, clone.kernel, {items}));
  expect_values(buffer, 15);
}

}  // namespace
}  // namespace oclze::test
