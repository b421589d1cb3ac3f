#include <algorithm>

#include "base/text.hpp"
#include "inspect/formats.hpp"
#include "tools/assemble/fixture.hpp"

namespace oclze::test {
namespace {

std::string line_with(const std::string& text, const std::string& part) {
  const std::size_t start = text.rfind('\n', text.find(part)) + 1;
  return text.substr(start, text.find('\n', start) + 1 - start);
}

TEST_F(Assemble, TakesAllThatInspectPrintedAsAnEditorSavesIt) {
  make("dg2");
  ASSERT_EQ(assemble(assembly).status, 0);
  const std::string plain = read("new");
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : oclze({"inspect", "old", "--asm", "--mix"}).out)
    saved += c == '\n' ? "\r\n" : std::string{c};
  for (const std::string& text :
       {saved, assembly + "  illegal\n  illegal\nL9:", "/* a\n comment */" + assembly,
        edited(assembly, "L_skip_per_thread_data_load:\n", "")}) {
    const Outcome outcome = assemble(text);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(read("new") == plain);
  }
}

TEST_F(Assemble, RefusesWithTheUsersLine) {
  make("dg2");
  const auto refusal_of = [&](const std::string& line) {
    const Outcome outcome = assemble(edited(assembly, "L0:\n", "L0:\n\n// Mine:\n" + line + "\n"));
    EXPECT_EQ(outcome.status, 1) << line;
    EXPECT_FALSE(fs::exists("new"));
    return outcome.err;
  };
  EXPECT_THAT(refusal_of("  mvo (8|M0) r2.0<1>:ud 0x0:ud"),
              HasSubstr("k.asm:4:3: error: invalid mnemonic"));
  for (const char* line : {"mov (8|M0) r128.0<1>:ud 0x0:ud", "mov (16|M0) r127.0<1>:ud 0x0:ud",
                           "add (8|M0) r2.0<1>:f r2.0<1;1,0>:f -(abs)r128.0<1;1,0>:f",
                           "send.dc1 (16|M0) r4 r127 null:0 0x0 0x04205E00 {$1}"})
    EXPECT_THAT(refusal_of(line),
                HasSubstr("k.asm:4: this uses r128, and the kernel declares 128 registers"));
  EXPECT_THAT(refusal_of("send.gtwy (1|M0) null r7 null:0 0x0 0x02000004 {$1}"),
              HasSubstr("k.asm:4: this uses a barrier"));
  EXPECT_THAT(refusal_of("send.dc1 (8|M0) r4 r5 null:0 0x0 0x02106EFE {$1}"),
              HasSubstr("this uses local memory"));
  EXPECT_THAT(refusal_of("nop"), HasSubstr("must lie at a multiple of 64 bytes; add 48 bytes"));
  EXPECT_THAT(refusal_of("nop\nnop\nnop\nnop // @relocation 7"),
              HasSubstr("k.asm:7: the kernel has no relocation 7"));
  EXPECT_THAT(assemble("nop").err, HasSubstr("no instruction has {EOT}"));
  EXPECT_THAT(assemble("// @kernel lean\nnop").err,
              HasSubstr("none with the line '// @kernel juggler'"));
  EXPECT_THAT(oclze({"assemble", "old", "k.asm", "-o", "new"}).err, HasSubstr("4 kernels fit"));
  EXPECT_EQ(oclze({"assemble", "old", "--kernel", "lean", "k.asm", "-o", "./k.asm"}).status, 2);
}

TEST_F(Assemble, AKernelWithCallsKeepsItsBytesAndItsFunctionsMove) {
  write("k.cl", "#define LIVE 4\n" + read(OCLZE_SOURCE_DIR "/tests/tools/inspect/recursive.cl"));
  make("dg2", "k.cl", "caller", "zebin");
  const inspect::Kernel before = must(inspect::read_binary(read("old"))).at(0);
  ASSERT_EQ(assemble(assembly, "caller").status, 0);
  EXPECT_TRUE(must(inspect::read_binary(read("new"))).at(0).isa == before.isa);

  ASSERT_EQ(assemble(edited(assembly, "L_entry:\n", "L_entry:\nnop\n"), "caller").status, 0);
  const inspect::Kernel after = must(inspect::read_binary(read("new"))).at(0);
  EXPECT_THAT(before.anchors.entries.rbegin()->second.label, testing::StartsWith("L_function_"));
  EXPECT_EQ(after.anchors.entries.rbegin()->first, before.anchors.entries.rbegin()->first + 16);
}

TEST_F(Assemble, CodeWrittenAnewSaysWhereThreadsStart) {
  make("dg2");
  const std::string code =
      "(W) mov (8|M0) r127.0<1>:f r0.0<1;1,0>:f\n"
      "(W) send.gtwy (8|M0) null r127 null:0 0x0 0x02000010 {EOT,F@1}\n";
  EXPECT_THAT(assemble(code).err, HasSubstr("put the label 'L_skip_per_thread_data_load:'"));
  ASSERT_EQ(assemble("L_skip_per_thread_data_load:\n" + code).status, 0);
  EXPECT_EQ(kernels({"new"})["juggler"]["instructions"], 2);
}

class Relocations : public Assemble, public testing::WithParamInterface<const char*> {
 protected:
  /// The driver fills in the address of a function that is in another module.
  void SetUp() override {
    write("k.cl",
          "int elsewhere(int); kernel void k(global int* p) { p[get_global_id(0)] = elsewhere(*p); "
          "}");
    make("dg2", "k.cl", "k", GetParam());
    marked = line_with(assembly, "elsewhere");
  }

  static std::vector<std::uint64_t> offsets_in(const char* path) {
    std::vector<std::uint64_t> offsets;
    for (const inspect::Kernel& kernel : must(inspect::read_binary(read(path)))) {
      for (const inspect::Relocation& field : kernel.anchors.relocations)
        offsets.push_back(field.offset);
    }
    std::ranges::sort(offsets);
    return offsets;
  }

  std::string marked;
};

TEST_P(Relocations, FollowTheirInstructions) {
  auto expected = offsets_in("old");
  ASSERT_THAT(expected, SizeIs(2));
  ASSERT_EQ(assemble(edited(assembly, marked, "nop\n" + marked), "k").status, 0);
  EXPECT_THAT(offsets_in("new"), testing::ElementsAre(expected[0] + 16, expected[1] + 16));
  ASSERT_EQ(assemble(edited(assembly, marked, marked + marked), "k").status, 0);
  EXPECT_THAT(offsets_in("new"),
              testing::ElementsAre(expected[0], expected[0] + 16, expected[1] + 16));
  const std::string mark = marked.substr(marked.find("//"));
  ASSERT_EQ(assemble(edited(assembly, marked, edited(mark, "elsewhere", "is gone")), "k").status,
            0);
  EXPECT_THAT(offsets_in("new"), testing::ElementsAre(expected[1] - 16));
}

TEST_P(Relocations, AreNeverLeftStale) {
  EXPECT_EQ(assemble(edited(assembly, marked, "// " + marked + "nop\nnop\n"), "k").status, 1);
  EXPECT_THAT(assemble(edited(assembly, marked, edited(marked, "0x6E10CA2E", "0x1234")), "k").err,
              HasSubstr("the number is ignored, since the driver puts elsewhere there"));
  const std::string unmarked = marked.substr(0, marked.find("//")) + '\n';
  EXPECT_THAT(assemble(edited(assembly, marked, "nop\n" + unmarked + "nop\n"), "k").err,
              HasSubstr("the driver puts elsewhere into an instruction; write '// @relocation"));
  EXPECT_THAT(
      assemble(edited(assembly, marked, "nop " + marked.substr(marked.find("//"))), "k").err,
      HasSubstr("needs an instruction of the same form"));
}

INSTANTIATE_TEST_SUITE_P(Formats, Relocations, testing::Values("patchtokens", "zebin"));

TEST_F(Assemble, TheResultGoesIntoReplayAndRun) {
  write("k.cl",
        "kernel void k(global float* out, global const float* in, int size) { "
        "out[get_global_id(0)] = *in; }");
  const std::vector<std::string> program{"--simulate",   "dg2",  "--dump", "--",
                                         OCL_KERNEL_APP, "k.cl", "4"};
  const auto run_with = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), program.begin(), program.end());
    return oclze(arguments);
  };
  ASSERT_EQ(run_with({"run", "-o", "r", "--capture", "k"}).status, 0);
  const json before = kernels({"r", "--asm"})["k"];
  const std::string start = "L_skip_per_thread_data_load:\n";
  write("k.asm", edited(before["asm"], start, start + repeated("nop\n", 40)));
  ASSERT_EQ(oclze({"assemble", "r", "--kernel", "k", "k.asm", "-o", "new"}).status, 0);

  const Outcome replaced_run = run_with({"run", "-o", "edited", "--replace", "k=new"});
  EXPECT_EQ(replaced_run.status, 0) << replaced_run.err;
  const json launched = oclze_json({"inspect", "edited"})["kernels"][0];
  EXPECT_EQ(launched["calls"], 5);
  EXPECT_EQ(launched["instructions"], before["instructions"].get<int>() + 40);

  EXPECT_EQ(oclze_json({"replay", "r", "--isa", "new"})["launches"][0]["verdict"], "not_checked");
  EXPECT_THAT(oclze({"replay", "r", "--isa", "k.asm"}).err,
              HasSubstr("'oclze assemble' makes one"));
  EXPECT_EQ(oclze({"replay", "r", "--isa", "new", "--simulate", "tgllp"}).status, 1);
}

}  // namespace
}  // namespace oclze::test
