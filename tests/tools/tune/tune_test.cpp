#include "tools/replay/fixture.hpp"

namespace oclze::test {
namespace {

class Tune : public Replay {
 protected:
  /// MODE 1 does a thousand times the work of MODE 2, for the same result. MODE 3 is fast and
  /// wrong, MODE 4 crashes, and MODE 5 does not build.
  static constexpr const char* wasteful = R"(
      kernel void k(global float* out, global const float* in, int size) {
        long i = get_global_id(1) * size + get_group_id(0) * get_local_size(0) + get_local_id(0);
        volatile float waste = 0;
        for (int n = 0; n < (MODE == 1 ? 2000 : MODE == 2 ? 2 : 0); ++n) waste += n;
        int sizes[5 - MODE - (MODE == 5)];
        out[MODE == 4 ? (long)size << 50 : i] = (MODE == 3 ? 3 : 2) * in[i];
      })";

  static Outcome tune(std::vector<std::string> options, const char* mode = "-DMODE=1") {
    write("k.cl", wasteful);
    options.insert(options.begin(), {"tune", "-o", "t.json"});
    options.insert(options.end(), {"--", OCL_KERNEL_APP, "k.cl", "32", "4", mode});
    return oclze(options);
  }

  static json entries() { return json::parse(read("t.json")).at("entries"); }
};

TEST_F(Tune, WritesTheFastCandidateThatIsRightAndReportsTheOthers) {
  const Outcome outcome = tune({"-D", "MODE=3,4,5,2"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(
      outcome.out,
      AllOf(HasSubstr("times as fast"), HasSubstr("Tried 4 of 4"),
            HasSubstr("it uses get_local_id"), HasSubstr("Skipped -DMODE=3: its result differs"),
            HasSubstr("Segmentation fault"), HasSubstr("Skipped -DMODE=5: clBuildProgram failed")));
  ASSERT_THAT(entries(), SizeIs(1));
  json shape = entries()[0]["shapes"].at(0);
  shape.erase("speedup");
  EXPECT_EQ(shape, json({{"global", "32x32"}, {"local", "4x1"}, {"add_options", "-DMODE=2"}}));

  const std::vector<std::string> program{OCL_KERNEL_APP, "k.cl", "32", "4", "-DMODE=1"};
  EXPECT_EQ(record(program, {"-q", "--apply", "t.json"}).out, run(program).out);
  EXPECT_THAT(changes(), ElementsAre("5"));
}

TEST_F(Tune, NothingToGainIsAFileWithNoEntries) {
  const Outcome outcome = tune({"-D", "MODE=1"}, "-DMODE=2");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("k [32x32 / 4x1]: nothing to gain"));
  EXPECT_THAT(entries(), IsEmpty());
}

/// The stand-in's kernels all take the same time, whatever their groups.
TEST_F(Tune, SearchesTheGroupsOfAKernelThatDoesNotUseThem) {
  sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
  capture({ZE_APP, "capture-immediate"});
  EXPECT_THAT(oclze({"tune", "-o", "t.json", "r"}).out,
              AllOf(HasSubstr("nothing to gain"), HasSubstr("Tried 7 of 7")));
}

TEST_F(Tune, AnInterruptedSearchKeepsWhatItHasFound) {
  write("k.cl", wasteful);
  capture({OCL_KERNEL_APP, "k.cl", "32", "4", "-DMODE=1"});
  // Progress is first told after a candidate. The further ones would take minutes to build.
  const std::string script = R"(
      "$0" tune -o t.json r -D MODE=2,$(seq -s , -f '2+0*%g' 1000) 2>progress & tuner=$!
      while kill -0 $tuner && ! grep -q 'the best looks' progress; do sleep 0.1; done
      kill -TERM $tuner; wait $tuner)";
  const Outcome outcome = run({"sh", "-c", script, OCLZE_COMMAND});
  EXPECT_EQ(outcome.status, 128 + 15);
  EXPECT_THAT(outcome.out, HasSubstr("before the search was ended"));
  EXPECT_THAT(entries(), SizeIs(1));
}

TEST_F(Tune, WrongUsageAndAFailingProgramLeaveTheFileAlone) {
  write("t.json", "mine");
  EXPECT_EQ(oclze({"tune", "-o", "t.json"}).status, 2);
  EXPECT_THAT(tune({"-D", "MODE"}).err, HasSubstr("'MODE' is not a macro and its values"));
  EXPECT_THAT(oclze({"tune", "-o", "t.json", "--", "false"}).err,
              HasSubstr("the program failed: exit code 1"));
  EXPECT_EQ(read("t.json"), "mine");
}

}  // namespace
}  // namespace oclze::test
