#include "tools/replay/fixture.hpp"

namespace oclze::test {
namespace {

class ReplayChange : public Replay {
 protected:
  static json try_edit(const std::string& old, const std::string& replacement,
                       std::vector<std::string> options = {},
                       const std::string& source = doubling) {
    write("edit.cl", edited(source, old, replacement));
    options.insert(options.end(), {"--source", "edit.cl"});
    return replay(options);
  }
};

TEST_F(ReplayChange, ARightEditIsIdenticalAndHasARatio) {
  capture_kernel(doubling);
  const json changed = try_edit("2 * in[i]", "in[i] + in[i]");
  EXPECT_EQ(verdict_of(changed), "identical 0");
  EXPECT_EQ(changed["baseline"]["verdict"], "identical");
  EXPECT_EQ(changed["recorded_ns"], report()["kernels"][0]["median_ns"]);
  EXPECT_LE(changed["ratio"]["low"], changed["ratio"]["value"]);
  EXPECT_GE(changed["ratio"]["high"], changed["ratio"]["value"]);
  EXPECT_EQ(verdict_of(replay({"--local", "8 x 2"})), "identical 0");
  EXPECT_EQ(verdict_of(replay({"--local", "auto"})), "identical 0");
}

TEST_F(ReplayChange, AWrongEditNamesTheArgumentTheFirstIndexTheCountAndTheError) {
  capture_kernel(doubling);
  const json changed = try_edit("2 * in[i]", "2 * in[i] + (i == 7 ? 1 : i == 14 ? 64 : 0)");
  EXPECT_EQ(verdict_of(changed), "different 1");
  ASSERT_THAT(changed["differences"], SizeIs(1));
  const json difference = changed["differences"][0];
  EXPECT_EQ(difference["label"], "argument 0 (out)");
  EXPECT_EQ(difference["type"], "float");
  EXPECT_EQ(difference["first_index"], 7);
  EXPECT_EQ(difference["count"], 2);
  EXPECT_EQ(difference["largest_error"], 64);
  EXPECT_THAT(oclze({"replay", "r", "--source", "edit.cl"}).out,
              AllOf(HasSubstr("the first is [7], 5 for 4"), HasSubstr("but its result is wrong")));
}

TEST_F(ReplayChange, AnEditThatWritesTooLittleFailsThoughTheOutputHeldTheResult) {
  capture_kernel(doubling);
  const json changed = try_edit("out[i] =", "if (i < 200) out[i] =");
  EXPECT_EQ(verdict_of(changed), "different 1");
  EXPECT_EQ(changed["differences"][0]["count"], 56);
}

TEST_F(ReplayChange, AnEditThatDropsASumFailsThoughTheOutputHeldZeros) {
  capture({OCL_CAPTURE_APP, "zeros"});
  write("edit.cl", "kernel void k(global int* a, int b) { a[get_global_id(0)] = b; }");
  EXPECT_EQ(verdict_of(replay({"--source", "edit.cl"})), "different 1");
  write("edit.cl", "kernel void k(global int* a, int b) { a[get_global_id(0)] -= -b; }");
  EXPECT_EQ(verdict_of(replay({"--source", "edit.cl"})), "identical 0");
}

TEST_F(ReplayChange, AWritePastTheEndFailsAnEditAndIsNotedOfTheOriginal) {
  capture_kernel(doubling);
  const json changed = try_edit("out[i] =", "if (i == 255) out[i + 1] = 5; out[i] =");
  EXPECT_EQ(verdict_of(changed), "different 1");
  EXPECT_EQ(changed["differences"][0]["label"], "past the end of argument 0 (out)");

  // The driver rounds this buffer's 900 bytes up, so the program itself survives.
  capture_kernel(edited(doubling, "out[i] =", "if (i == 224) out[i + 1] = 5; out[i] ="), "15", "5");
  const json mended = try_edit("out", "out");
  EXPECT_EQ(verdict_of(mended), "identical 0");
  EXPECT_THAT(mended["baseline"]["notes"],
              testing::Contains(HasSubstr("writes past the end of argument 0")));
}

TEST_F(ReplayChange, RoundingIsWithinToleranceByTheTypeBehindATypedef) {
  const std::string source = "typedef float real;\n" + edited(doubling, "float* out", "real* out");
  capture_kernel(source);
  const std::string nearly = "2.000002f * in[i]";
  EXPECT_EQ(verdict_of(try_edit("2 * in[i]", nearly, {}, source)), "within_tolerance 0");
  EXPECT_EQ(verdict_of(try_edit("2 * in[i]", nearly, {"--tolerance", "1e-7"}, source)),
            "different 1");
  EXPECT_EQ(try_edit("2 * in[i]", nearly, {"--type", "out=uint"}, source)["differences"][0]["type"],
            "uint");
}

TEST_F(ReplayChange, AnOptionTakesThePlaceOfTheCapturedDefinition) {
  write("k.cl", edited(doubling, "2 *", "FACTOR *"));
  capture({OCL_KERNEL_APP, "k.cl", "16", "4", "-Werror -D FACTOR=2"});
  EXPECT_EQ(verdict_of(replay({"--options", "-DFACTOR=2.0f"})), "identical 0");
  EXPECT_EQ(verdict_of(replay({"--options", "-DFACTOR=3"})), "different 1");
}

TEST_F(ReplayChange, AnEditMayBeSavedWithAMarkAndCarriageReturnsAndHaveItsOwnHeader) {
  capture_kernel(doubling);
  write("new/two.h", "#define TWO 2\r\n");
  write("new/k.cl", "\xEF\xBB\xBF#include \"two.h\"\r\n" + edited(doubling, "2 *", "TWO *"));
  EXPECT_EQ(verdict_of(replay({"--source", "new/k.cl"})), "identical 0");
}

TEST_F(ReplayChange, ACrashAHangAndABadBuildAreResults) {
  capture_kernel(doubling);
  const auto expect_failure = [](const json& changed, const char* verdict, const char* cause) {
    EXPECT_EQ(verdict_of(changed), verdict);
    EXPECT_THAT(changed["failure"].get<std::string>(), HasSubstr(cause));
  };
  expect_failure(try_edit("out[i]", "out[(long)size << 50]"), "different 1", "Segmentation fault");
  expect_failure(try_edit("out[i] =", "while (((volatile global float*)in)[0] > 0) out[i] =",
                          {"--timeout", "5"}),
                 "different 1", "the changed launch hung: it did not end in 5 s");
  expect_failure(try_edit("in[i]", "inn[i]"), "not_checked 1", "undeclared identifier 'inn'");
  expect_failure(try_edit("int size", "int size, int more"), "not_checked 1", "takes 4 arguments");
  expect_failure(replay({"--local", "5x5"}), "not_checked 1", "CL_INVALID_WORK_GROUP_SIZE");
}

TEST_F(ReplayChange, AnEmittedProgramHasTheChangeAndCanFail) {
  capture_kernel(doubling);
  write("edit.cl", edited(doubling, "2 *", "3 *"));
  oclze({"replay", "r", "--source", "edit.cl", "--emit", "e"});
  ASSERT_EQ(run({"make", "-C", "e"}).status, 0);
  const Outcome outcome = run({"e/replay"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, testing::EndsWith("different\n"));
  EXPECT_THAT(oclze({"replay", "r", "--emit", "e"}).err, HasSubstr("e is not empty"));
}

}  // namespace
}  // namespace oclze::test
