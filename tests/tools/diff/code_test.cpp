#include "tools/assemble/fixture.hpp"

namespace oclze::test {
namespace {

class CodeDiff : public Assemble {};

TEST_F(CodeDiff, AnAddedInstructionIsAllThatShows) {
  make("tgllp");
  ASSERT_EQ(assemble(edited(assembly, "L0:\n", "L0:\nnop\n")).status, 0);
  const std::string text = oclze({"diff", "old", "new", "--asm"}).out;
  EXPECT_THAT(text, HasSubstr("    static mix:\n      other: "));
  EXPECT_THAT(text, HasSubstr("    + nop\n"));
  EXPECT_THAT(text, Not(HasSubstr("    - "))) << "every label has moved";
}

TEST_F(CodeDiff, ABranchToAnotherPlaceShowsThoughNoFigureChanges) {
  write("k.cl", "kernel void k() {}");
  make("tgllp", "k.cl", "k");
  const auto with_branch_to = [&](const std::string& label) {
    const std::string code =
        "(W&f0.0) jmpi A\n(W&f0.0) jmpi B\n(W&f1.0) jmpi " + label + "\nnop\nA:\nnop\nB:\n";
    ASSERT_EQ(assemble(edited(assembly, "L0:\n", code), "k").status, 0);
  };
  with_branch_to("A");
  fs::rename("new", "first");
  with_branch_to("B");
  const json kernel = oclze_json({"diff", "first", "new", "--asm"})["kernels"][0];
  EXPECT_EQ(kernel["changes"], json({"code"}));
  EXPECT_THAT(kernel["asm"].get<std::string>(),
              HasSubstr("- (W&f1.0) jmpi L64\n+ (W&f1.0) jmpi L80\n"));
}

TEST_F(CodeDiff, ACallOfAnotherFunctionShowsAndTheCompilersHashDoesNot) {
  const std::string source =
      "int one(int), two(int); kernel void k(global int* p) { *p = one(*p); }";
  write("k.cl", edited(source, "= one", "= two"));
  make("dg2", "k.cl", "k");
  fs::rename("old", "other");
  write("k.cl", source);
  make("dg2", "k.cl", "k");
  EXPECT_THAT(oclze({"diff", "old", "other", "--asm"}).out,
              testing::ContainsRegex("\\+ [^\n]*@relocation . two"));

  for (const char* hash : {"0x1", "0x2"}) {
    ASSERT_EQ(assemble(assembly + "(W) mov (16|M0) null<1>:ud " + hash + ":ud\nnop\n", "k").status,
              0);
    fs::rename("new", hash);
  }
  EXPECT_THAT(oclze({"diff", "0x1", "0x2"}).out, HasSubstr("0 changed, 1 unchanged"));
}

TEST_F(CodeDiff, TheMixOfALoopIsCompared) {
  const std::string before =
      "kernel void k(global float* p, int n) { float x = p[get_global_id(0)];"
      "for (int i = 0; i < n; ++i) x = x * x + i; p[get_global_id(0)] = x; }";
  write("old.cl", before);
  write("new.cl", edited(before, "x * x", "native_sqrt(x)"));
  EXPECT_THAT(
      oclze({"diff", "old.cl", "new.cl", "--target", "dg2", "--kernel", "k"}).out,
      testing::ContainsRegex("static mix of the loop at L[0-9]+:\n(.*\n)* +math f32: 0 -> [1-9]"));
}

}  // namespace
}  // namespace oclze::test
