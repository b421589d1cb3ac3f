#include "tune/group_dependence.hpp"

#include "support/results.hpp"
#include "tune/candidates.hpp"

namespace oclze::test {
namespace {

std::string dependence_of(const std::string& source, const std::string& options = "",
                          const std::string& header = "") {
  capture::Launch launch{.kernel = "k"};
  launch.program.units.push_back({InputKind::source, {source}, options, {{"a/h.h", {header}}}});
  return tune::group_dependence(launch, "").value_or("none");
}

const std::string neighbour = "kernel void other(local int* a) { barrier(0); }\n";

TEST(GroupDependence, AnotherKernelACommentOrAStringDoesNotCount) {
  EXPECT_EQ(dependence_of(neighbour + R"cl(
      int twice(int x) { return 2 * x; }  // no barrier here
      kernel void k(global int* a) { a[get_global_id(0)] = twice(1); printf("local"); })cl"),
            "none");
}

TEST(GroupDependence, IsFoundHoweverItIsReached) {
  const std::string calling = "kernel void k(global int* a) { a[0] = lane(); }";
  for (const char* before :
       {"int lane() { return get_local_id(0); }", "int (lane)(void) { return get_local_id(0); }",
        "#define lane() get_local_id(0)\n",
        "#if 0\n#define lane() get_local_id(0)\n#else\n#define lane() 0\n#endif\n",
        "#define CAT(a, b) a##b\nint lane() { return CAT(get_lo, cal_id)(0); }",
        "#define MAKE(name) int name() { return get_local_id(0); }\nMAKE(lane)\nvoid f() {}",
        "#define NAME lane\nint NAME() { return get_local_id(0); }",
        "int lane() {\n#if A\n}\n#else\nreturn get_local_id(0); }\n#endif\n",
        "int lane() { return get_local\\\n_id(0); }"})
    EXPECT_EQ(dependence_of(before + calling), "it uses get_local_id") << before;
  EXPECT_EQ(
      dependence_of("#include <h.h>\n" + calling, "", "int lane() { return get_group_id(0); }"),
      "it uses get_group_id");
  EXPECT_EQ(dependence_of(calling, "-D lane=get_sub_group_local_id"),
            "it uses get_sub_group_local_id");
  EXPECT_EQ(dependence_of("typedef local int* P;\nkernel void k(P a) {}"), "it uses local");
  EXPECT_EQ(dependence_of("__attribute__((reqd_work_group_size(8, 1, 1))) kernel void k() {}"),
            "it uses reqd_work_group_size");
  EXPECT_EQ(dependence_of("kernel void k(global int* a) { a[atomic_inc(a)] = 1; }"),
            "it uses atomic_inc");
  EXPECT_THAT(dependence_of("#define CAT(a, b) a%:%:b\n" + calling), HasSubstr("digraph"));
  EXPECT_THAT(dependence_of("#include <unknown.h>\n" + calling), HasSubstr("header"));
}

TEST(Candidates, EachLocalSizeDividesTheLaunchAndFitsTheDevice) {
  const capture::Launch launch{.shape = {Range(1000, 96), Range(8, 8)}};
  const auto sizes =
      tune::local_sizes(launch, {.max_group_shape = {256, 16, 16}, .max_group_size = 512});
  ASSERT_THAT(sizes, SizeIs(testing::Gt(20U)));
  EXPECT_FALSE(sizes[0]);
  std::vector<std::string> texts;
  for (const auto& size : std::span(sizes).subspan(1)) {
    const Range local = size.value();
    EXPECT_TRUE(1000 % local[0] == 0 && 96 % local[1] == 0 && local[1] <= 16 &&
                local[0] * local[1] <= 512);
    texts.push_back(to_string(local));
  }
  EXPECT_THAT(texts, AllOf(testing::Contains("25x8"), Not(testing::Contains("8x8"))));
}

TEST(Candidates, ArithmeticIsLoosenedAndTheWidthChangedOnlyWhereAllowed) {
  capture::Launch launch;
  launch.program.units.push_back({InputKind::source, {"TILE"}});
  const auto options = [&](const tune::Allowances& allowances, bool may_regroup) {
    const replay::Circumstances gpu{
        .is_intel_gpu = true, .has_large_registers = true, .sub_group_sizes = {16, 32}};
    std::vector<std::string> all;
    for (const auto& choice :
         tune::option_choices(launch, gpu, {.simd_width = 32}, allowances, may_regroup))
      all.insert(all.end(), choice.options.begin(), choice.options.end());
    return all;
  };
  EXPECT_THAT(options({}, false), ElementsAre("-cl-intel-256-GRF-per-thread"));
  EXPECT_THAT(
      options({{must(tune::parse_definition("-DTILE=4, 8")), {"UNUSED", {"1"}}}, false, true},
              true),
      ElementsAre("-DTILE=4", "-DTILE=8", "-cl-intel-256-GRF-per-thread",
                  "-igc_opts 'ForceOCLSIMDWidth=16'", "-cl-mad-enable", "-cl-fast-relaxed-math"));
}

}  // namespace
}  // namespace oclze::test
