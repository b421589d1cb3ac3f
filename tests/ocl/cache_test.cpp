#include "ocl/fixture.hpp"

namespace oclze::test {
namespace {

class OclStandinCache : public OclStandin {
 protected:
  OclStandinCache() { must(configure_cache({.enabled = true, .directory = "c"})); }
  ~OclStandinCache() override { EXPECT_TRUE(configure_cache({.enabled = false})); }

  Result<ocl::Program> build() { return ocl::build_from_source(context, device, "add int"); }

  cl_device_id device = named("fused");
  ocl::Context context = must(ocl::create_context(device));
};

TEST_F(OclStandinCache, OffAsksForNoBinary) {
  must(configure_cache({.directory = "c"}));
  must(build());
  EXPECT_EQ(observed().binary_queries, 0U);
  EXPECT_THAT(names_in("."), IsEmpty());
}

TEST_F(OclStandinCache, ADriverWithNoBinariesStillBuilds) {
  script().gives_binaries = false;
  EXPECT_THAT(must(ocl::kernel_names(must(build()))), ElementsAre("add"));
  EXPECT_THAT(names_in("c"), IsEmpty());
}

TEST_F(OclStandinCache, NoRefusedCallFailsAWarmBuild) {
  must(build());
  for (std::size_t call = 1;; ++call) {
    standin::ocl::reset();
    script().failing_call = call;
    const auto program = build();
    script().failing_call = 0;
    ASSERT_TRUE(program) << observed().failed_call;
    EXPECT_THAT(must(ocl::kernel_names(*program)), ElementsAre("add"));
    if (observed().failed_call.empty()) break;
  }
}

}  // namespace
}  // namespace oclze::test
