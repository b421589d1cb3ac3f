#include <nlohmann/json.hpp>

#include "conformance/ocl/fixture.hpp"
#include "support/process.hpp"

namespace oclze::test {
namespace {

using nlohmann::json;

class OclDump : public Ocl {
 protected:
  OclDump() { must(configure_dump({.enabled = true, .directory = "d"})); }
};

TEST_F(OclDump, AKernelIsFoundByNameWithEverythingAboutIt) {
  const auto scale = must(ocl::create_kernel(build(ocl_source, "-DUNUSED=1"), "scale"));
  const fs::path folder = only_entry("d/kernels/scale");
  EXPECT_EQ(read(folder / "source.cl"), ocl_source);
  EXPECT_EQ(read(folder / "options.txt"), "-DUNUSED=1");

  const json manifest = json::parse(read(folder / "manifest.json"));
  EXPECT_EQ(manifest["device"]["driver_version"], *must(ocl::device_info(device)).driver_version);
  EXPECT_GT(manifest["build_ns"], 0);
  EXPECT_GE(manifest["kernels"][0]["slm_bytes"], 256);
  EXPECT_EQ(manifest["kernels"][1]["isa"].is_string(), driver().intel_gpu());
  if (driver().intel_gpu()) {
    EXPECT_THAT(read(folder / "scale.isa"),
                testing::ResultOf([](const std::string& s) { return Bytes(s.begin(), s.end()); },
                                  must(ocl::kernel_isa(scale, device))));
  }

  must(configure_dump({}));
  const auto reloaded = must(ocl::build_from_binary(context, device, read(folder / "program.bin")));
  EXPECT_THAT(must(ocl::kernel_names(reloaded)), ElementsAre("reverse", "scale"));
}

TEST_F(OclDump, TheSameBuildIsStoredOnceButAChangedHeaderIsNot) {
  const std::string options = "-I " + (sandbox.folder() / "headers").native();
  const char* source = "#include \"n.h\"\nkernel void k(global int* p) { *p = N; }";
  write("headers/n.h", "#define N 1");
  build(source, options);
  build(source, options);
  EXPECT_EQ(read(only_entry("d/builds") / "include-0-n.h"), "#define N 1");
  write("headers/n.h", "#define N 2");
  build(source, options);
  EXPECT_THAT(names_in("d/kernels/k"), SizeIs(2));
}

TEST_F(OclDump, AFailedBuildIsDumpedOnceWithItsLog) {
  for (int i = 0; i < 2; ++i) {
    EXPECT_FALSE(ocl::build_from_source(context, device, "#include \"absent.h\""));
  }
  const fs::path folder = only_entry("d/builds");
  EXPECT_THAT(read(folder / "build.log"), HasSubstr("absent.h"));
  EXPECT_EQ(json::parse(read(folder / "manifest.json"))["succeeded"], false);
}

TEST_F(OclDump, TheCallersOwnProgramCanBeDumped) {
  const char* source = ocl_source;
  const ocl::Program program(clCreateProgramWithSource(context, 1, &source, nullptr, nullptr));
  EXPECT_FALSE(ocl::dump_program(program, device));
  ASSERT_EQ(clBuildProgram(program, 1, &device, "-DMINE", nullptr, nullptr), CL_SUCCESS);
  must(ocl::dump_program(program, device));
  const fs::path folder = only_entry("d/kernels/reverse");
  EXPECT_EQ(read(folder / "source.cl"), ocl_source);
  EXPECT_THAT(read(folder / "options.txt"), HasSubstr("-DMINE"));
  EXPECT_TRUE(json::parse(read(folder / "manifest.json")).at("build_ns").is_null());
}

TEST_F(OclDump, OnTwoDevices_ABuildForTheSecondHasItsKernels) {
  const auto devices = all_devices();
  const ocl::Context both(clCreateContext(nullptr, 2, devices.data(), nullptr, nullptr, nullptr));
  const auto program = must(ocl::build_from_source(both, devices[1], ocl_source));
  EXPECT_THAT(must(ocl::kernel_names(program)), ElementsAre("reverse", "scale"));
  EXPECT_EQ(fs::exists(only_entry("d/kernels/scale") / "scale.isa"), driver().intel_gpu());
}

TEST_F(OclDump, OnSpirvDevice_TheModuleAndItsConstantsAreDumped) {
  must(ocl::build_from_spirv(context, device, spirv_kernels(), "", {{7, 5}}));
  const fs::path folder = only_entry("d/builds");
  EXPECT_THAT(read(folder / "il.spv"), SizeIs(spirv_kernels().size()));
  EXPECT_EQ(json::parse(read(folder / "manifest.json"))["specialization_constants"],
            json::parse(R"([{"id": 7, "size": 4, "bits": 5}])"));
}

TEST_F(Ocl, OnSimulatedGpu_ADnnlDumpDisassembles) {
  sandbox.set("DNNL_JIT_DUMP", "1");
  must(configure_dump({}));
  build("kernel void mark(global int* p) { p[get_global_id(0)] += 0x1234567; }");
  const fs::path file = only_entry(".");
  EXPECT_THAT(file.filename(), testing::MatchesRegex("dnnl_dump_gpu_mark\\.[0-9]+\\.bin"));

  const Outcome listing = run({"iga64", "-d", "-p", driver().iga_platform, file});
  EXPECT_EQ(listing.status, 0) << listing.err;
  EXPECT_THAT(listing.out, AllOf(HasSubstr("EOT"), HasSubstr("19088743")));
}

}  // namespace
}  // namespace oclze::test
