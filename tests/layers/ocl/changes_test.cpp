#include "tools/replay/fixture.hpp"

namespace oclze::test {
namespace {

using testing::StartsWith;

class ChangeOpenCl : public Replay {
 protected:
  /// Each of the two kernels writes a factor times its group's width.
  static std::string pair_with(const std::string& first, const std::string& second) {
    const auto kernel = [](const char* name, const std::string& factor) {
      return edited(edited(doubling, "k(", name), "2 * in[i]", factor + " * get_local_size(0)");
    };
    return "#ifndef F\n#define F 1\n#endif\n" + kernel("a(", first) + kernel("b(", second);
  }

  /// The checksum of 16 by 16 ones is 32896.
  static std::string sums(int first, int second) {
    return "a " + std::to_string(32896 * first) + "\nb " + std::to_string(32896 * second) + '\n';
  }

  ChangeOpenCl() { write("k.cl", pair_with("F", "F")); }

  static Outcome run_with(std::vector<std::string> options) {
    options.emplace_back("-q");
    return record({OCL_KERNEL_APP, "k.cl", "16", "4"}, options);
  }
};

TEST_F(ChangeOpenCl, AnEntryChangesOnlyItsVariantsLaunchesOfItsShapeAndIsCounted) {
  run_with({});
  const json recorded = report();
  const json& kernels = recorded["kernels"];
  const json variant = kernels[kernels[0]["name"] == "a" ? 0 : 1]["variants"][0];
  const json shape{
      {"global", "16x16"}, {"local", "4x1"}, {"new_local", "8x2"}, {"add_options", "-DF=3"}};
  write_tuning({{{"kernel", "a"},
                 {"variant", variant["id"]},
                 {"device", variant["device"]},
                 {"shapes", {shape}}}});
  const Outcome outcome = run_with({"--apply", "t.json"});
  EXPECT_EQ(outcome.out, sums(3 * 8, 4));
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(changes(), ElementsAre("5"));
  EXPECT_THAT(oclze({"report", "r", "--by-shape"}).out, HasSubstr("a [16x16 / 8x2]"));

  write("k.cl", pair_with("F", "1"));
  EXPECT_EQ(run_with({"--apply", "t.json"}).out, sums(4, 4));
  EXPECT_THAT(changes(), ElementsAre(StartsWith("0 the kernel's source or options have changed")));
}

TEST_F(ChangeOpenCl, AnEntryThatDoesNotMatchIsLeftOutWithItsReason) {
  const json regrouped{{"new_local", 8}};
  write_tuning({{{"kernel", "a"}, {"device", "H200"}, {"shapes", {regrouped}}},
                {{"kernel", "b"}, {"shapes", {{{"global", "32x32"}, {"new_local", 8}}}}},
                {{"kernel", "aa"}, {"shapes", {regrouped}}}});
  const Outcome outcome = run_with({"--apply", "t.json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, sums(4, 4));
  EXPECT_THAT(outcome.err, HasSubstr("left out: a, groups of 8"));
  EXPECT_THAT(changes(),
              ElementsAre(StartsWith("0 it is for 'H200'"),
                          "0 the kernel ran with other shapes, such as 16x16 / 4x1",
                          "0 no kernel of that name was launched; the nearest are a, b"));
}

TEST_F(ChangeOpenCl, ABadFileIsRefusedBeforeTheProgramStartsAndAnEmptyOneIsNot) {
  write("t.json", R"({"entries": [{"kernal": "a"}]})");
  const Outcome refused = run_with({"--apply", "t.json"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("t.json: entries[0] has the key 'kernal'"));
  EXPECT_FALSE(fs::exists("r"));
  EXPECT_THAT(run_with({"--replace", "a=absent.cl"}).err, HasSubstr("absent.cl: No such file"));
  write_tuning(json::array());
  EXPECT_EQ(run_with({"--apply", "t.json"}).status, 0);
}

TEST_F(ChangeOpenCl, AReplacementLeavesTheProgramsOtherKernelsAsTheyWere) {
  write("new/five.h", "#define FIVE 5\n");
  write("new/k.cl", "#include \"five.h\"\n" + pair_with("FIVE", "7"));
  const Outcome outcome = run_with({"--replace", "a=new/k.cl", "--capture", "a"});
  EXPECT_EQ(outcome.out, sums(5 * 4, 4));
  EXPECT_THAT(changes(), ElementsAre("5"));
  EXPECT_EQ(verdict_of(replay()), "identical 0");
}

TEST_F(ChangeOpenCl, AReplacementMayBeABinaryAndTakesAnyKindOfArgument) {
  write("k.cl", pair_with("9", "9"));
  run_with({"--dump"});
  fs::copy(only_entry("r/dump/builds") / "program.bin", "nine.bin");
  write("k.cl", pair_with("1", "1"));
  EXPECT_EQ(run_with({"--replace", "b=nine.bin"}).out, sums(4, 9 * 4));

  for (const char* job : {"plain", "svm", "images", "clone"}) {
    const Outcome alone = capture({OCL_CAPTURE_APP, job});
    fs::copy(captured_folder() / "program.cl", "same.cl", fs::copy_options::overwrite_existing);
    EXPECT_EQ(record({OCL_CAPTURE_APP, job}, {"-q", "--replace", "k=same.cl"}).out, alone.out);
    EXPECT_THAT(changes(), ElementsAre("1"));
  }
}

TEST_F(ChangeOpenCl, AReplacementThatCannotBeMadeFailsTheRunWithItsCause) {
  const std::string source = pair_with("2", "2");
  const std::vector<std::pair<std::string, const char*>> cases{
      {pair_with("nothing", "2"), "undeclared identifier 'nothing'"},
      {edited(source, "a(", "c("), "it has no kernel 'a'"},
      {edited(source, "int size", "int size, int more"), "takes 4 arguments, and the original 3"},
      {edited(source, "int size", "float size"),
       "argument 2 is 'float', and in the original 'int'"},
      {edited(source, "kernel void a",
              "__attribute__((reqd_work_group_size(2, 2, 1))) kernel void a"),
       "CL_INVALID_WORK_GROUP_SIZE"}};
  for (const auto& [text, cause] : cases) {
    write("new.cl", text);
    const Outcome outcome = run_with({"--replace", "a=new.cl"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, sums(4, 4));
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  const Outcome unmatched = run_with({"--replace", "A=new.cl"});
  EXPECT_EQ(unmatched.status, 1);
  EXPECT_THAT(unmatched.err, HasSubstr("the nearest are a, b"));
}

TEST_F(ChangeOpenCl, AddedOptionsReachEveryBuildButNoBinaryThatTheProgramStores) {
  EXPECT_EQ(run_with({"--add-options", "-DF=2"}).out, sums(2 * 4, 2 * 4));
  EXPECT_THAT(changes(), ElementsAre("1"));
  const Outcome broken = run_with({"--add-options", "-DF=)"});
  EXPECT_THAT(broken.err, HasSubstr("a build fails with them"));

  const std::vector<std::string> twice{OCL_BUILDS_APP, "build-twice", "kernel void k() {}",
                                       "-DFIRST"};
  const Outcome refused = record(twice, {"-q", "--add-options", "-DX"});
  EXPECT_THAT(refused.out, HasSubstr("-DFIRST\nstatus -59"));
  EXPECT_EQ(refused.status, 0) << refused.err;

  // This program launches a kernel from the binary of its first build.
  const std::vector<std::string> storing{OCL_CAPTURE_APP, "binary"};
  EXPECT_EQ(record(storing, {"-q", "--add-options", "-DSKIP"}).out, run(storing).out);
  EXPECT_THAT(changes(), ElementsAre(HasSubstr("1 a program came from a binary")));
}

TEST_F(ChangeOpenCl, TheCacheLoadsASecondRunWithTheSameVariantsAndAnswers) {
  sandbox.set("OCLZE_CACHE_DIR", sandbox.folder() / "cache");
  sandbox.set("OCLZE_CACHE_SLOW_FILL", "1");
  const std::vector<std::string> asking{OCL_CAPTURE_APP, "queries"};
  const std::string answers = run(asking).out;
  std::vector<json> variants;
  for (const char* expected : {"0 the builds were compiled, and stored for the next run", "1"}) {
    EXPECT_EQ(record(asking, {"-q", "--cache", "--capture", "k"}).out, answers);
    EXPECT_THAT(changes(), ElementsAre(expected));
    EXPECT_EQ(manifest()["units"][0]["kind"], "source");
    variants.push_back(report()["kernels"][0]["variants"][0]["id"]);
  }
  EXPECT_EQ(variants[0], variants[1]);
}

TEST_F(ChangeOpenCl, AllOfItWorksThroughTheLayersVariablesAlone) {
  write("new.cl", pair_with("5 * F", "7"));
  write_tuning({{{"kernel", "b"}, {"shapes", {{{"new_local", 8}}}}}});
  sandbox.set("OPENCL_LAYERS", OCLZE_LAYER);
  sandbox.set("OCLZE_RECORD_DIR", "r");
  sandbox.set("OCLZE_RECORD_APPLY", "t.json");
  sandbox.set("OCLZE_RECORD_REPLACE", "a=new.cl");
  sandbox.set("OCLZE_RECORD_ADD_OPTIONS", "-DF=2");
  const std::vector<std::string> program{OCL_KERNEL_APP, "k.cl", "16", "4"};
  EXPECT_EQ(run(program).out, sums(5 * 2 * 4, 2 * 8));
  write("t.json", "{");
  write("new.cl", "broken");
  EXPECT_THAT(run(program).err,
              AllOf(HasSubstr("t.json: it is not JSON"), HasSubstr("a is not changed as asked")));
}

TEST_F(ChangeOpenCl, OnIntelCpuAReplacementTakesUsmOrIsSpirv) {
  use_intel_cpu();
  for (const auto& [job, replacement] :
       {std::pair("usm", "k=same/program.cl"), {"spirv", "add_constant=same/program.spv"}}) {
    const Outcome alone = capture({OCL_CAPTURE_APP, job});
    fs::remove_all("same");
    fs::copy(captured_folder(), "same");
    EXPECT_EQ(record({OCL_CAPTURE_APP, job}, {"-q", "--replace", replacement}).out, alone.out);
    EXPECT_THAT(changes(), ElementsAre("1"));
  }
}

}  // namespace
}  // namespace oclze::test
