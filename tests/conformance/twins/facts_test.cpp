#include <map>

#include "conformance/twins/fixture.hpp"

namespace oclze::test {
namespace {

template <class On>
using Facts = Twins<On>;
TYPED_TEST_SUITE(Facts, BothApis, ApiName);

struct ExpectedFacts {
  bool systolic, bfloat16, large_registers, integrated;
  std::uint32_t eus_per_core;
  std::uint64_t local_kib_per_core;
  std::uint64_t cache_kib = 0;
};

/// These are from the source of Intel's driver: its release helpers, capability tables and tables
/// of local memory.
ExpectedFacts facts_in_source(Architecture architecture) {
  const std::map<Architecture, ExpectedFacts> all{
      {Architecture::gen9, {false, false, false, true, 8, 64, 768}},
      {Architecture::xe_lp, {false, false, false, true, 16, 128, 3840}},
      {Architecture::xe_hpg, {true, true, true, false, 16, 128}},
      {Architecture::xe_hpc, {true, true, true, false, 8, 128}},
      {Architecture::xe_lpg, {false, false, true, true, 16, 96}},
      {Architecture::xe2_hpg, {true, true, true, false, 8, 160}},
      {Architecture::xe2_lpg, {true, true, true, true, 8, 128}},
      {Architecture::xe3_lpg, {true, true, true, true, 8, 192}},
  };
  return all.at(architecture);
}

TYPED_TEST(Facts, OnSimulatedGpu_ThoseThatChooseAGemmAgreeWithTheDriversSource) {
  const DeviceInfo& facts = this->info;
  const ExpectedFacts expected = facts_in_source(*driver().architecture);
  EXPECT_EQ(facts.systolic, expected.systolic);
  EXPECT_EQ(facts.bfloat16, expected.bfloat16);
  EXPECT_EQ(facts.large_registers, expected.large_registers);
  EXPECT_EQ(facts.threads_per_eu_with_large_registers.value_or(0),
            expected.large_registers ? 4 : 0);
  EXPECT_EQ(facts.integrated, expected.integrated);
  EXPECT_EQ(facts.eus_per_core, expected.eus_per_core);
  EXPECT_EQ(facts.local_memory_per_core_bytes, expected.local_kib_per_core << 10);
  EXPECT_TRUE(facts.atomics->int64);
  EXPECT_FALSE(facts.usm->system);
  // Later GPUs' sizes come from the hardware. An old Level Zero driver's are wrong.
  const std::uint64_t cache_kib = this->is_ze && !facts.ip_version ? 0 : expected.cache_kib;
  EXPECT_EQ(facts.cache_bytes.value_or(0), cache_kib << 10);
}

TEST_F(Ocl, TheCompilerHasWhatTheFactsPromise) {
  const DeviceInfo info = must(ocl::device_info(device));
  const auto has_macro = [&](const std::string& name) {
    const std::string source = "#ifndef " + name + "\n#error\n#endif\nkernel void k() {}";
    return ocl::build_from_source(context, device, source).ok();
  };
  EXPECT_EQ(info.atomics->int64, has_macro("cl_khr_int64_base_atomics"));
  EXPECT_EQ(info.systolic.value_or(false),
            has_macro("cl_intel_subgroup_matrix_multiply_accumulate"));
  EXPECT_EQ(info.systolic.has_value(), driver().intel_gpu());
  EXPECT_EQ(info.integrated.has_value(), driver().type == DeviceType::gpu);
}

}  // namespace
}  // namespace oclze::test
