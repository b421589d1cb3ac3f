#include "conformance/ocl/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Ocl, AFailedBuildReturnsItsLog) {
  const Error error =
      must_fail(ocl::build_from_source(context, device, "kernel void k() { undeclared_name; }"));
  EXPECT_EQ(error.kind, ErrorKind::build_failed);
  EXPECT_EQ(error.call, "clBuildProgram");
  EXPECT_EQ(error.native_name, "CL_BUILD_PROGRAM_FAILURE");
  EXPECT_THAT(error.build_log, HasSubstr("undeclared_name"));
}

TEST_F(Ocl, SourceBuildsAsEditorsSaveIt) {
  const std::string saved =
      "\xEF\xBB\xBF// Größe\r\n#define NAME \\\r\n k\r\nkernel void NAME() {}";
  EXPECT_THAT(must(ocl::kernel_names(build(saved))), ElementsAre("k"));
  const std::string_view unterminated =
      std::string_view("kernel void a() {} garbage").substr(0, 18);
  EXPECT_THAT(must(ocl::kernel_names(build(unterminated))), ElementsAre("a"));
}

TEST_F(Ocl, AProgramRebuiltFromItsBinaryGivesTheSameResult) {
  const auto program = build();
  const auto original = must(ocl::create_kernel(program, "scale"));
  const Bytes binary = must(ocl::kernel_binary(original, device));
  const auto rebuilt =
      must(ocl::create_kernel(must(ocl::build_from_binary(context, device, binary)), "scale"));
  for (cl_kernel scale : {original.get(), rebuilt.get()}) {
    const auto buffer = counting_buffer();
    must(ocl::launch(queue, scale, {items}, buffer, 7));
    expect_values(buffer, 7);
  }
  EXPECT_EQ(ocl::kernel_isa(rebuilt, device).value_or({}),
            ocl::kernel_isa(original, device).value_or({}));
}

TEST_F(Ocl, RubbishIsNoBinary) {
  const Error error = must_fail(ocl::build_from_binary(context, device, Bytes(256, 'x')));
  EXPECT_THAT(error.native_name, testing::AnyOf("CL_INVALID_BINARY", "CL_BUILD_PROGRAM_FAILURE"));
}

TEST_F(Ocl, OnIntelGpu_BareIsaIsNotLoadable) {
  const Bytes isa = must(ocl::kernel_isa(kernel("scale"), device));
  EXPECT_THAT(must_fail(ocl::build_from_binary(context, device, isa)).message,
              HasSubstr("bare ISA cannot be loaded"));
}

TEST_F(Ocl, OnOtherDevice_ThereIsNoIsa) {
  EXPECT_EQ(must_fail(ocl::kernel_isa(kernel("scale"), device)).kind, ErrorKind::unsupported);
}

TEST_F(Ocl, OnSpirvDevice_SpecialisationConstantsApply) {
  const auto plain = must(ocl::build_from_spirv(context, device, spirv_kernels()));
  const auto special = must(ocl::build_from_spirv(context, device, spirv_kernels(), "", {{7, 5}}));
  const auto add_100 = must(ocl::create_kernel(plain, "add_constant"));
  const auto add_5 = must(ocl::create_kernel(special, "add_constant"));
  const auto buffer = counting_buffer();
  must(ocl::launch(queue, add_100, {items}, buffer));
  must(ocl::launch(queue, add_5, {items}, buffer));
  expect_values(buffer, 1, 105);
  if (driver().intel_gpu()) {
    EXPECT_NE(must(ocl::kernel_isa(add_100, device)), must(ocl::kernel_isa(add_5, device)));
  }
}

TEST_F(Ocl, OnSourceOnlyDevice_SpirvIsUnsupported) {
  EXPECT_EQ(must_fail(ocl::build_from_spirv(context, device, spirv_kernels())).kind,
            ErrorKind::unsupported);
}

TEST_F(Ocl, OnTwoDevices_ABuildForOneGivesTheOtherNoBrokenBinary) {
  const auto devices = all_devices();
  const ocl::Context both(clCreateContext(nullptr, 2, devices.data(), nullptr, nullptr, nullptr));
  const auto program = must(ocl::build_from_source(both, devices[1], ocl_source));
  const auto other = ocl::program_binary(program, devices[0]);
  if (driver().intel_gpu()) {
    EXPECT_THAT(must_fail(other).message, HasSubstr("has not been built for"));
    const auto scale = must(ocl::create_kernel(program, "scale"));
    EXPECT_THAT(must_fail(ocl::kernel_resources(scale, devices[0])).message,
                HasSubstr("has not been built for"));
  } else {  // PoCL claims to have built for both, and its two devices run the same code.
    EXPECT_TRUE(ocl::build_from_binary(both, devices[0], must(other)));
  }
  const Bytes binary = must(ocl::program_binary(program, devices[1]));
  EXPECT_THAT(must(ocl::kernel_names(must(ocl::build_from_binary(both, devices[1], binary)))),
              ElementsAre("reverse", "scale"));
  EXPECT_THAT(must_fail(ocl::program_binary(build(), devices[1])).message,
              HasSubstr("has not been built for"));
}

TEST_F(Ocl, OnTwoDevices_BothHaveCodeAfterABuildForAll) {
  const auto devices = all_devices();
  const ocl::Context both(clCreateContext(nullptr, 2, devices.data(), nullptr, nullptr, nullptr));
  const char* source = ocl_source;
  const ocl::Program program(clCreateProgramWithSource(both, 1, &source, nullptr, nullptr));
  ASSERT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_SUCCESS);
  const auto scale = must(ocl::create_kernel(program, "scale"));
  for (cl_device_id each : devices) {
    EXPECT_TRUE(ocl::build_from_binary(both, each, must(ocl::program_binary(program, each))));
    EXPECT_EQ(ocl::kernel_isa(scale, each).ok(), driver().intel_gpu());
  }
}

}  // namespace
}  // namespace oclze::test
