#include <elf.h>

#include "inspect/source_texts.hpp"
#include "tools/inspect/fixture.hpp"

namespace oclze::test {
namespace {

class Lines : public Inspect {
 protected:
  static constexpr const char* source = R"(#include "sub/twice.h"
kernel void k(global float* out, global const float* in, int size) {
  float sum = 0;
  for (int i = 0; i < size; ++i)
    sum += twice(in[i + get_global_id(0)]); // </script> @relocation 1 */
  out[get_global_id(0)] = sum;
})";

  void SetUp() override {
    write("my src/k.cl", source);
    write("my src/sub/twice.h", "static float twice(float x) {\n  return sqrt(x) * 2;\n}\n");
  }

  static std::vector<std::string> places_of(const json& kernel) {
    std::vector<std::string> places;
    for (const json& line : kernel.at("lines")) {
      if (!line["file"].is_null())
        places.push_back(line["file"].get<std::string>() + ':' + line["line"].dump());
    }
    return places;
  }

  static void record_source() {
    ASSERT_EQ(oclze({"run", "-q", "-o", "r", "--dump", "--simulate", "dg2", "--", OCL_KERNEL_APP,
                     "my src/k.cl", "4", "0", "-I \"my src\""})
                  .status,
              0);
  }
};

TEST_F(Lines, AnInlinedHeaderKeepsItsFileAndLine) {
  const json kernel = kernels({"my src/k.cl", "--target", "dg2", "--lines", "--mix"})["k"];
  EXPECT_THAT(places_of(kernel),
              testing::IsSupersetOf({"my src/k.cl:5", "my src/k.cl:6", "my src/sub/twice.h:2"}));
  EXPECT_THAT(places_of(kernel), Not(Contains("my src/sub/twice.h:3")));
  ASSERT_THAT(kernel["loops"], SizeIs(1));
  EXPECT_EQ(kernel["loops"][0]["line"], 4);

  const std::string text =
      oclze({"inspect", "my src/k.cl", "--target", "dg2", "--lines", "--asm"}).out;
  EXPECT_THAT(text,
              testing::ContainsRegex(
                  "// my src/sub/twice.h:2  return sqrt\\(x\\) \\* 2;\n([^/][^\n]*\n)* +math"));
  EXPECT_THAT(text, HasSubstr("The pressure peaks at my src/"));
}

TEST_F(Lines, ADumpNeedsNoneOfTheOriginalFiles) {
  record_source();
  fs::remove_all("my src");
  const json kernel = kernels({"r", "--lines", "--asm"})["k"];
  EXPECT_EQ(kernel["lines_of_same_code"], true);
  EXPECT_THAT(places_of(kernel), testing::IsSupersetOf({"source.cl:5", "sub/twice.h:2"}));
  EXPECT_THAT(kernel["asm"].get<std::string>(),
              HasSubstr("// source.cl:6  out[get_global_id(0)] = sum;\n"));
}

TEST_F(Lines, OtherCodeThanTheDumpedIsCalledSo) {
  record_source();
  write(only_entry("r/dump/builds") / "include-0-twice.h",
        "static float twice(float x) { return x; }");
  const Outcome outcome = oclze({"inspect", "r", "--lines"});
  EXPECT_THAT(outcome.err, HasSubstr("compiled again with line tables, k on dg2 has other code"));
  EXPECT_THAT(outcome.out, HasSubstr("from a build whose code differs"));
  EXPECT_EQ(kernels({"r", "--lines"})["k"]["lines_of_same_code"], false);
}

TEST_F(Lines, ABinaryHasThemOnlyIfItWasBuiltWithThem) {
  ocloc("plain", {"-device", "dg2"});
  const Outcome outcome = oclze({"inspect", "plain", "--lines", "--json"});
  EXPECT_THAT(outcome.err, HasSubstr("no line tables"));
  EXPECT_EQ(json::parse(outcome.out)["kernels"][0].at("lines"), json());

  ocloc("lined", {"-device", "dg2", "-options", "-gline-tables-only"});
  EXPECT_EQ(kernels({"lined", "--lines"})["lean"]["lines"][0]["line"], 3);
  std::string damaged = read("lined");
  damaged.replace(damaged.find(ELFMAG, 1), 4, "junk");
  write("damaged", damaged);
  EXPECT_THAT(oclze({"inspect", "damaged", "--lines"}).err, HasSubstr("line tables are damaged"));
}

TEST(SourceTexts, FollowTheDirectivesThatRenumber) {
  inspect::SourceTexts texts;
  texts.add("k.cl", "one\n#if 0\n#line 1\n#endif\nfive\n#line 1\nagain\n# 200 \"p.c\"\r\nfar\r\n");
  EXPECT_EQ(texts.line("k.cl", 5), "five");
  EXPECT_EQ(texts.line("k.cl", 1), "") << "two lines have that number";
  EXPECT_EQ(texts.line("p.c", 200), "far");
}

class Mix : public Inspect, public testing::WithParamInterface<const char*> {};

/// Each access and each kind of arithmetic is planted once.
TEST_P(Mix, HasWhatTheSourceAsksFor) {
  write("k.cl", R"(
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      __attribute__((intel_reqd_sub_group_size(16)))
      kernel void k(global float4* wide, global char* narrow, global half* halves, global int* counters,
                    local short* shared, int n) {
        int i = get_local_id(0);
        shared[i] = narrow[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_add(&counters[i], shared[i ^ n]);
        halves[i] *= halves[i];
        float4 value = wide[i];
        #pragma unroll 1
        for (int outer = 0; outer < n; ++outer) {
          #pragma unroll 1
          for (int inner = 0; inner < outer + i; ++inner) value.x = native_sqrt(value.x);
          value = value.yzwx;
        }
        wide[i] = value;
      })");
  const json kernel = kernels({"k.cl", "--target", GetParam(), "--mix"})["k"];
  const json& mix = kernel["static_mix"];
  const auto accesses = [&](const char* kind, const char* space, int bytes) {
    return count_in(mix, {{"kind", kind}, {"space", space}, {"bytes", bytes}, {"block", false}});
  };
  for (const int count : {accesses("load", "global", 16), accesses("store", "global", 16),
                          accesses("load", "global", 1), accesses("load", "global", 2),
                          accesses("store", "global", 2), accesses("store", "local", 2),
                          accesses("load", "local", 2), count_in(mix, {{"kind", "barrier"}}),
                          count_in(mix, {{"type", "f16"}}), count_in(mix, {{"kind", "math"}})})
    EXPECT_EQ(count, 1) << mix;
  EXPECT_THAT(accesses("atomic", "global", 4), testing::AnyOf(1, 2))
      << "older GPUs take eight items at once";
  EXPECT_EQ(count_in(mix, json::object()), kernel["instructions"]);

  ASSERT_THAT(kernel["loops"], SizeIs(2));
  for (const std::size_t depth : {1U, 2U}) {
    const json& loop = kernel["loops"][depth - 1];
    EXPECT_EQ(loop["depth"], depth);
    EXPECT_EQ(count_in(loop["static_mix"], {{"kind", "math"}}), 1);
    EXPECT_EQ(count_in(loop["static_mix"], {{"space", "global"}}), 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Simulated, Mix, testing::Values("tgllp", "dg2", "pvc"));

TEST_F(Lines, SystolicInstructionsGoByWhatTheyMultiply) {
  write("k.cl", R"(
      float8 __builtin_IB_sub_group_fdpas_bf_bf_8_8(float8, int8, int8);
      __attribute__((intel_reqd_sub_group_size(8))) kernel void k(global float8* c, global int8* a) {
        int i = get_global_id(0);
        c[i] = __builtin_IB_sub_group_fdpas_bf_bf_8_8(c[i], a[i], a[i + 8]);
      })");
  EXPECT_THAT(oclze({"inspect", "k.cl", "--target", "dg2", "--mix"}).out,
              testing::ContainsRegex("Static instruction mix of k on dg2.*\n +1  systolic bf16\n"));
}

}  // namespace
}  // namespace oclze::test
