#include <thread>

#include "ocl/fixture.hpp"

namespace oclze::test {
namespace {

std::string text(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }

TEST_F(OclStandin, OpenCl12ClonesByRecreatingAndSaysSo) {
  const Workbench bench(named("old"));
  must(ocl::set_arguments(bench.kernel, 1));
  const auto clone = must(ocl::clone_kernel(bench.kernel));
  EXPECT_FALSE(clone.arguments_kept);
  EXPECT_EQ(must_fail(ocl::enqueue(bench.queue, clone.kernel, {1})).native_name,
            "CL_INVALID_KERNEL_ARGS");
  EXPECT_TRUE(ocl::launch(bench.queue, clone.kernel, {1}, 1));
}

TEST_F(OclStandin, OpenCl12IsNeverGivenANewerCall) {
  const Workbench bench(named("old"));
  EXPECT_EQ(must(ocl::kernel_resources(bench.kernel, bench.device)).simd_width, std::nullopt);
  for (const ocl::Argument& pointer : {ocl::Argument(ocl::SvmPointer{}), {ocl::UsmPointer{}}}) {
    EXPECT_EQ(must_fail(ocl::set_argument(bench.kernel, 0, pointer)).kind, ErrorKind::unsupported);
  }

  const std::uint32_t spirv[] = {0x07230203, 0x10000, 0, 1, 0, 1 << 16};
  const auto program = must(ocl::build_from_spirv(bench.context, bench.device, spirv));
  EXPECT_THAT(must(ocl::kernel_names(program)), ElementsAre("from_spirv"));
  EXPECT_EQ(must_fail(ocl::build_from_spirv(bench.context, bench.device, spirv, "", {{1, 2}})).kind,
            ErrorKind::unsupported);
}

TEST_F(OclStandin, ClonesOfOneKernelNeverOverlap) {
  const Workbench bench(named("fused"));
  std::vector<std::jthread> threads(8);
  for (auto& thread : threads) {
    thread =
        std::jthread([&] { EXPECT_TRUE(must(ocl::clone_kernel(bench.kernel)).arguments_kept); });
  }
  threads.clear();
  EXPECT_FALSE(observed().clones_overlapped);
}

TEST_F(OclStandin, IntelsPlaceholderTypeIsUnknown) {
  const Workbench bench(named("fused"));
  const auto program =
      must(ocl::build_from_source(bench.context, bench.device, "k __opaque;4 int"));
  const auto arguments = must(ocl::kernel_arguments(must(ocl::create_kernel(program, "k"))));
  EXPECT_EQ(arguments.at(0).kind, ArgumentKind::unknown);
  EXPECT_EQ(arguments.at(0).type_name, std::nullopt);
  EXPECT_EQ(arguments.at(1).kind, ArgumentKind::scalar);
  EXPECT_EQ(arguments.at(1).name, std::nullopt);
}

TEST_F(OclStandin, EachOfTwoDifferentGpusGetsItsOwnCode) {
  const std::array devices{named("fused"), named("tiled")};
  const ocl::Context context(
      clCreateContext(nullptr, 2, devices.data(), nullptr, nullptr, nullptr));
  const char* source = "add int";
  const ocl::Program program(clCreateProgramWithSource(context, 1, &source, nullptr, nullptr));
  ASSERT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_SUCCESS);
  const auto kernel = must(ocl::create_kernel(program, "add"));

  EXPECT_EQ(text(must(ocl::kernel_binary(kernel, devices[1]))), "tiled:add int");
  EXPECT_EQ(text(must(ocl::kernel_isa(kernel, devices[0]))), "add on fused");
  EXPECT_EQ(text(must(ocl::kernel_isa(kernel, devices[1]))), "add on tiled");
  EXPECT_EQ(text(must(ocl::kernel_isa(kernel, must(ocl::sub_devices(devices[1]))[0]))),
            "add on tiled");
  EXPECT_EQ(must_fail(ocl::kernel_isa(kernel, named("old"))).message,
            "the program has not been built for 'old'");

  must(configure_dump({.enabled = true}));
  must(ocl::dump_program(program, devices[1]));
  EXPECT_EQ(read(only_entry("oclze-dump/builds") / "add.isa"), "add on tiled");
}

TEST_F(OclStandin, ABinaryOfSizeZeroIsAnErrorButTheDumpGoesOn) {
  script().gives_binaries = false;
  must(configure_dump({.enabled = true}));
  const Workbench bench(named("fused"));
  EXPECT_THAT(must_fail(ocl::program_binary(bench.program, bench.device)).message,
              HasSubstr("gives no binary"));
  EXPECT_THAT(names_in(only_entry("oclze-dump/builds")),
              AllOf(Contains("add.isa"), Not(Contains("program.bin"))));
}

TEST_F(OclStandin, NobodyAsksForABinaryThatIsNotWanted) {
  const Workbench plain(named("fused"));
  must(configure_dump({.onednn_files = true}));
  const Workbench dumped(named("fused"));
  EXPECT_EQ(read(only_entry(".")), "add on fused");
  EXPECT_EQ(observed().binary_queries, 0U);
}

}  // namespace
}  // namespace oclze::test
