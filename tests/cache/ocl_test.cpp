#include "cache/sample.hpp"
#include "conformance/ocl/fixture.hpp"

namespace oclze::test {
namespace {

class OclCache : public Ocl {
 protected:
  void expect_scales(cl_program program, int factor) {
    const auto buffer = counting_buffer();
    must(ocl::launch(queue, must(ocl::create_kernel(program, "scale")), {items}, buffer, 3));
    expect_values(buffer, factor);
  }

  /// All that the library tells of a program.
  std::vector<std::string> facts_of(cl_program program) {
    std::vector<std::string> facts{must(ocl::build_log(program, device))};
    for (const auto& name : must(ocl::kernel_names(program))) {
      const auto made = must(ocl::create_kernel(program, name));
      const auto [simd, registers, local, own, spill, group, scratch, stack] =
          must(ocl::kernel_resources(made, device));
      facts.push_back(name + testing::PrintToString(std::tuple(simd, registers, local, own, spill,
                                                               group, scratch, stack)));
      const Bytes isa = ocl::kernel_isa(made, device).value_or({});
      facts.emplace_back(isa.begin(), isa.end());
      for (const auto& [kind, argument, type] : must(ocl::kernel_arguments(made))) {
        facts.push_back(std::string(to_string(kind)) + argument.value_or("?") + type.value_or("?"));
      }
    }
    return facts;
  }

  CacheInUse cache;
};

TEST_F(OclCache, ACachedProgramIsLikeAFreshOne) {
  const std::string source = std::string("#warning mind this\n") + ocl_source;
  const auto fresh = build(source);
  const auto cached = build(source);
  EXPECT_EQ(cache.hits(), 1U);
  EXPECT_EQ(facts_of(cached), facts_of(fresh));
  EXPECT_THAT(must(ocl::build_log(cached, device)), HasSubstr("mind this"));
  expect_scales(cached, 3);

  const auto clone = must(ocl::clone_kernel(must(ocl::create_kernel(cached, "scale"))));
  const auto binary = must(ocl::kernel_binary(clone.kernel, device));
  expect_scales(must(ocl::build_from_binary(context, device, binary)), 3);
}

TEST_F(OclCache, ArgumentInfoOutlivesTheProgram) {
  const auto name = [&] { return must(ocl::kernel_arguments(kernel("scale"))).at(1).name; };
  const auto fresh = name();
  EXPECT_EQ(name(), fresh);
  EXPECT_EQ(cache.hits(), 1U);
}

TEST_F(OclCache, OnRealDevice_TheDriverItselfGivesArgumentInfoThatWasAskedFor) {
  for (int i = 0; i < 2; ++i) {
    const auto program = build(ocl_source, "-cl-kernel-arg-info");
    char name[16] = "";
    clGetKernelArgInfo(must(ocl::create_kernel(program, "scale")), 1, CL_KERNEL_ARG_NAME,
                       sizeof name, name, nullptr);
    EXPECT_STREQ(name, "factor");
  }
}

TEST_F(OclCache, OnIntelGpu_AskingForArgumentInfoStillHits) {
  const auto fresh = build(ocl_source, "-cl-kernel-arg-info");
  EXPECT_EQ(facts_of(build(ocl_source, "-cl-kernel-arg-info")), facts_of(fresh));
  EXPECT_EQ(cache.hits(), 1U);
}

TEST_F(OclCache, ALogDoesNotPassToALaterProgramAtTheSameAddress) {
  const std::string source = std::string("#warning mind this\n") + ocl_source;
  build(source);
  for (int i = 0; i < 3; ++i) {
    build(source);
    const char* text = ocl_source;
    const ocl::Program own(clCreateProgramWithSource(context, 1, &text, nullptr, nullptr));
    ASSERT_EQ(clBuildProgram(own, 1, &device, "", nullptr, nullptr), CL_SUCCESS);
    EXPECT_THAT(must(ocl::build_log(own, device)), Not(HasSubstr("mind this")));
  }
}

TEST_F(OclCache, AHitIsDumpedAsTheBuildWas) {
  const std::string source = std::string("#warning mind this\n") + ocl_source;
  for (const char* folder : {"fresh", "cached"}) {
    must(configure_dump({.enabled = true, .directory = folder}));
    build(source);
  }
  EXPECT_EQ(cache.hits(), 1U);
  const fs::path fresh = only_entry("fresh/builds");
  const fs::path cached = only_entry("cached/builds");
  EXPECT_EQ(cached.filename(), fresh.filename());
  EXPECT_EQ(names_in(cached), names_in(fresh));
  EXPECT_EQ(read(cached / "source.cl"), source);
  EXPECT_EQ(read(cached / "build.log"), read(fresh / "build.log"));
}

TEST_F(OclCache, AChangedHeaderOrOptionIsAMiss) {
  const char* source =
      "\xEF\xBB\xBF#include \"a.h\"\r\n"
      "kernel void scale(global int* p, int f) { p[get_global_id(0)] *= f * N * M; }\r\n";
  const std::string search = "-I " + (sandbox.folder() / "héaders").native();
  write("héaders/a.h", "#include \"b.h\"\r\n");
  for (int round = 0; round < 2; ++round) {
    for (const auto& [n, m] : {std::pair(1, 1), {2, 1}, {2, 5}}) {
      write("héaders/b.h", "#define N " + std::to_string(n) + "\r\n");
      expect_scales(build(source, search + " -DM=" + std::to_string(m)), 3 * n * m);
    }
  }
  EXPECT_EQ(cache.misses(), 3U);
  EXPECT_EQ(cache.hits(), 3U);
}

TEST_F(OclCache, OnSpirvDevice_AChangedConstantIsAMiss) {
  std::vector<std::vector<std::string>> facts;
  for (const int value : {5, 6, 5, 6}) {
    const auto program =
        must(ocl::build_from_spirv(context, device, spirv_kernels(), "", {{7, value}}));
    const auto buffer = counting_buffer();
    must(ocl::launch(queue, must(ocl::create_kernel(program, "add_constant")), {items}, buffer));
    expect_values(buffer, 1, value);
    facts.push_back(facts_of(program));
  }
  EXPECT_EQ(cache.hits(), 2U);
  EXPECT_EQ(facts[2], facts[0]);
  EXPECT_EQ(facts[3], facts[1]);
}

TEST_F(OclCache, ACutEntryOrARefusedBinaryIsRebuiltAndReplaced) {
  build();
  fs::resize_file(only_entry("c"), fs::file_size(only_entry("c")) / 2);
  expect_scales(build(), 3);
  CacheInUse::plant_foreign_binary();
  expect_scales(build(), 3);
  EXPECT_EQ(cache.stored(), 3U);
  expect_scales(build(), 3);
  EXPECT_EQ(cache.hits(), 1U);
}

TEST_F(OclCache, FailuresAndUnaccountableSourcesAreNotKept) {
  EXPECT_THAT(must_fail(ocl::build_from_source(context, device, "#error no")).build_log,
              HasSubstr("error"));
  write("a.h", ocl_source);
  expect_scales(build("#define A \"a.h\"\n#include A", "-I " + sandbox.folder().native()), 3);
  EXPECT_EQ(cache.bypassed(), 1U);
  EXPECT_THAT(names_in("c"), IsEmpty());
}

TEST_F(OclCache, OnlyPoclIsLeftUnfilledAndStillReads) {
  const CacheSettings usual{.enabled = true, .directory = "c"};
  must(configure_cache(usual));
  build();
  EXPECT_EQ(cache.stored(), driver().name.starts_with("pocl") ? 0U : 1U);

  const CacheInUse filling;
  build();
  must(configure_cache(usual));
  const auto before = cache.hits();
  build();
  EXPECT_EQ(cache.hits(), before + 1);
}

TEST_F(OclCache, OnTwoDevices_TwinsShareAnEntry) {
  const auto devices = all_devices();
  context = ocl::Context(clCreateContext(nullptr, 2, devices.data(), nullptr, nullptr, nullptr));
  for (cl_device_id next : {devices[1], devices[0], devices[1]}) {
    device = next;
    queue = must(ocl::create_queue(context, device));
    expect_scales(build(), 3);
  }
  EXPECT_EQ(cache.hits(), driver().intel ? 2U : 1U);  // PoCL gives each its own vendor id.
}

}  // namespace
}  // namespace oclze::test
