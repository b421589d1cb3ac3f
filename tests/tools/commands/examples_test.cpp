#include "tools/commands/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Command, OclLaunchChecksItsResultAndPrintsTimes) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  const Outcome outcome = run({OCL_LAUNCH});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("items are right"),
                                 testing::ContainsRegex(" 20 +[0-9.]+% [^\n]* saxpy")));
  EXPECT_THAT(names_in("."), IsEmpty());
}

TEST_F(Command, TwoRunsDumpUnderTheSameNames) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  sandbox.set("OCLZE_JIT_DUMP", "1");
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(run({OCL_LAUNCH}).status, 0);
    EXPECT_EQ(oclze({"simulate", "tgllp", "--", OCL_LAUNCH}).status, 0);
    EXPECT_THAT(names_in("oclze-dump/kernels/saxpy"), SizeIs(2));
  }
}

TEST_F(Command, ZeLaunchDumpsItsKernelAndInventsNoTimes) {
  sandbox.set("OCLZE_JIT_DUMP", "1");
  const Outcome outcome = oclze({"simulate", "dg2", "--", ZE_LAUNCH});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              HasSubstr("Times are unavailable for 21 launches: the GPU is simulated"));
  EXPECT_THAT(read(only_entry("oclze-dump/kernels/saxpy") / "saxpy.isa"), Not(IsEmpty()));
}

TEST_F(Command, MinimathIsRightAndExportsOnlyItsOwnFunctions) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  const Outcome outcome = run({MINIMATH_CHECK});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Results: 0 wrong"),
                                 testing::ContainsRegex(" 4 +[0-9.]+% [^\n]* gemm")));
  EXPECT_THAT(names_in("."), IsEmpty());
  EXPECT_THAT(run({"nm", "--dynamic", "--defined-only", "--just-symbols", MINIMATH}).out,
              testing::MatchesRegex("(minimath_[a-z_]+\n){6}"));
  EXPECT_THAT(run({"nm", "--dynamic", "--undefined-only", "--just-symbols", MINIMATH}).out,
              Not(testing::ContainsRegex("\n(cl|ze)[A-Z]")));
}

TEST_F(Command, MinimathPicksItsTileAndDumpsOnBothApisByItsOwnVariable) {
  sandbox.set("MINIMATH_JIT_DUMP", "1");
  for (const char* api : {"opencl", "level-zero"}) {
    for (const auto& [gpu, tile] : {std::pair("tgllp", "tiles of 16"), {"dg2", "tiles of 32"}}) {
      const Outcome outcome = oclze({"simulate", gpu, "--", MINIMATH_CHECK, api});
      EXPECT_EQ(outcome.status, 0) << outcome.err;
      EXPECT_THAT(outcome.out, HasSubstr(tile));
      const fs::path build = only_entry("oclze-dump/builds");
      EXPECT_EQ(json::parse(read(build / "manifest.json"))["api"], api);
      EXPECT_THAT(read(build / "gemm.isa"), Not(IsEmpty()));
      fs::remove_all("oclze-dump");
    }
  }
}

TEST_F(Command, ADnnlDumpWithoutIsaSaysWhyThereAreNoFiles) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  sandbox.set("DNNL_JIT_DUMP", "1");
  EXPECT_THAT(run({OCL_LAUNCH}).err, HasSubstr("gives no kernel ISA"));
  EXPECT_THAT(names_in("."), IsEmpty());
}

}  // namespace
}  // namespace oclze::test
