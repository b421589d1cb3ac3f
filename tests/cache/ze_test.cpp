#include "cache/sample.hpp"
#include "conformance/ze/fixture.hpp"

namespace oclze::test {
namespace {

class ZeCache : public Ze {
 protected:
  static Bytes isa_of(const ze::Program& program) {
    const auto kernel = must(ze::create_kernel(program, "add_constant"));
    return must(ze::kernel_isa(kernel));
  }

  CacheInUse cache;
};

TEST_F(ZeCache, ACachedModuleIsLikeAFreshOne) {
  const auto fresh = build();
  const auto cached = build();
  EXPECT_EQ(cache.hits(), 1U);
  EXPECT_EQ(must(ze::kernel_names(cached)), must(ze::kernel_names(fresh)));
  EXPECT_EQ(isa_of(cached), isa_of(fresh));
  EXPECT_EQ(isa_of(must(ze::build_from_binary(context, device, must(ze::program_binary(cached))))),
            isa_of(fresh));
}

TEST_F(ZeCache, AHitGivesTheStoredLogAndIsDumpedWithItsSpirv) {
  const Bytes binary = must(ze::program_binary(build()));
  const fs::path file = only_entry("c");
  write(file, cache::encode(file.stem().native(), {binary, "mind this"}));

  must(configure_dump({.enabled = true, .directory = "d"}));
  std::string log;
  must(ze::build_from_spirv(context, device, spirv_kernels(), "", {}, &log));
  EXPECT_EQ(log, "mind this");
  EXPECT_EQ(read(only_entry("d/builds") / "build.log"), "mind this");
  EXPECT_EQ(read(only_entry("d/builds") / "il.spv").size(), spirv_kernels().size());
}

TEST_F(ZeCache, AChangedConstantOrOptionIsAMiss) {
  const Bytes five = isa_of(build("", {{7, 5}}));
  EXPECT_NE(isa_of(build("", {{7, 6}})), five);
  build("-ze-opt-disable", {{7, 5}});
  EXPECT_EQ(cache.misses(), 3U);
  EXPECT_EQ(isa_of(build("", {{7, 5}})), five);
  EXPECT_EQ(cache.hits(), 1U);
}

TEST_F(ZeCache, ARefusedBinaryIsRebuiltAndReplaced) {
  const Bytes right = isa_of(build());
  CacheInUse::plant_foreign_binary();
  EXPECT_EQ(isa_of(build()), right);
  EXPECT_EQ(cache.stored(), 2U);
  EXPECT_EQ(isa_of(build()), right);
  EXPECT_EQ(cache.hits(), 1U);
}

}  // namespace
}  // namespace oclze::test
