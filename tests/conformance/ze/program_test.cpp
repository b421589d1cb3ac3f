#include <nlohmann/json.hpp>

#include "conformance/ze/fixture.hpp"
#include "support/process.hpp"

namespace oclze::test {
namespace {

using nlohmann::json;

Bytes isa_of(ze_module_handle_t module, const char* name) {
  return must(ze::kernel_isa(must(ze::create_kernel(module, name))));
}

TEST_F(Ze, AFailedBuildReturnsItsLogAndIsDumped) {
  must(configure_dump({.enabled = true}));
  // The module has no such constant.
  const Error error =
      must_fail(ze::build_from_spirv(context, device, spirv_kernels(), "", {{99, 1}}));
  EXPECT_EQ(error.kind, ErrorKind::build_failed);
  EXPECT_EQ(error.call, "zeModuleCreate");
  EXPECT_THAT(read(only_entry("oclze-dump/builds") / "build.log"), HasSubstr(error.native_name));
}

TEST_F(Ze, AModuleRebuiltFromItsBinaryHasTheSameCode) {
  const auto original = build();
  const auto rebuilt =
      must(ze::build_from_binary(context, device, must(ze::program_binary(original))));
  EXPECT_THAT(must(ze::kernel_names(rebuilt)), ElementsAre("add_constant", "reverse", "scale"));
  EXPECT_EQ(isa_of(rebuilt, "scale"), isa_of(original, "scale"));
  EXPECT_THAT(must_fail(ze::build_from_binary(context, device, isa_of(original, "scale"))).message,
              HasSubstr("bare ISA cannot be loaded"));
}

TEST_F(Ze, TheIsaInTheBinaryIsWhatTheDriverGives) {
  const auto module = build();
  cl_device_id twin = must(ocl::find_devices()).devices.at(0);
  const auto twins_context = must(ocl::create_context(twin));
  const auto program =
      must(ocl::build_from_binary(twins_context, twin, must(ze::program_binary(module))));
  for (const char* name : {"add_constant", "reverse", "scale"}) {
    // A new driver gives it for the bare handle. There, OpenCL may compile the binary's SPIR-V
    // anew.
    const auto kernel = must(ze::create_kernel(module, name));
    auto expected = ze::kernel_isa(kernel.get());
    if (!expected) expected = ocl::kernel_isa(must(ocl::create_kernel(program, name)), twin);
    EXPECT_EQ(isa_of(module, name), must(expected));
  }
}

TEST_F(Ze, KernelsHaveNamesArgumentsAndResources) {
  const auto module = build();
  const auto reverse = must(ze::create_kernel(module, "reverse"));
  EXPECT_EQ(must(ze::kernel_name(reverse)), "reverse");
  EXPECT_THAT(must(ze::kernel_arguments(reverse)), SizeIs(1));
  const KernelResources resources = must(ze::kernel_resources(reverse));
  EXPECT_GE(resources.local_bytes, 256U);
  EXPECT_EQ(resources.spill_bytes, 0U);
  EXPECT_THAT(resources.simd_width, testing::Optional(testing::AnyOf(8, 16, 32)));
  EXPECT_THAT(must_fail(ze::create_kernel(module, "scal")).message,
              HasSubstr("no kernel 'scal' among [add_constant, reverse, scale]"));
}

TEST_F(Ze, ANativeKernelNeedsItsModuleToBeCloned) {
  const auto module = build();
  const auto kernel = must(ze::create_kernel(module, "scale"));
  EXPECT_THAT(must_fail(ze::clone_kernel(kernel.get())).message,
              HasSubstr("pass {module, kernel}"));
  EXPECT_FALSE(must(ze::clone_kernel({module, kernel})).arguments_kept);
}

TEST_F(Ze, TheDumpHasEverythingAndEachBuildOnce) {
  must(configure_dump({.enabled = true}));
  build("-ze-opt-level=2", {{7, 5}});
  const auto module = build("-ze-opt-level=2", {{7, 5}});
  const fs::path folder = only_entry("oclze-dump/kernels/scale");
  const json manifest = json::parse(read(folder / "manifest.json"));
  EXPECT_EQ(manifest["api"], "level-zero");
  EXPECT_EQ(manifest["options"], "-ze-opt-level=2");
  EXPECT_EQ(manifest["specialization_constants"][0]["bits"], 5);
  EXPECT_GE(manifest["kernels"][1]["slm_bytes"], 256);
  EXPECT_THAT(read(folder / "il.spv"), SizeIs(spirv_kernels().size()));
  const std::string isa = read(folder / "scale.isa");
  EXPECT_EQ(Bytes(isa.begin(), isa.end()), isa_of(module, "scale"));

  must(ze::dump_program(module, device));
  EXPECT_THAT(names_in("oclze-dump/kernels/scale"), SizeIs(2));
}

TEST_F(Ze, OnSimulatedGpu_ADnnlDumpDisassemblesWithItsConstant) {
  must(configure_dump({.onednn_files = true}));
  build("", {{7, 19088743}});
  const auto files = names_in(".");
  ASSERT_THAT(files, SizeIs(3));
  EXPECT_THAT(files[0], testing::StartsWith("dnnl_dump_gpu_add_constant."));
  const Outcome listing = run({"iga64", "-d", "-p", driver().iga_platform, files[0]});
  EXPECT_EQ(listing.status, 0) << listing.err;
  EXPECT_THAT(listing.out, AllOf(HasSubstr("EOT"), HasSubstr("19088743")));
}

}  // namespace
}  // namespace oclze::test
