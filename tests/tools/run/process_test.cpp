#include <csignal>

#include "tools/run/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Run, StreamsArgumentsAndStatusPassThrough) {
  const Outcome outcome =
      run({"sh", "-c", R"(echo in | "$0" run -o r -- sh -c 'cat; echo "$0"; exit 7' '[a,b]')",
           OCLZE_COMMAND});
  EXPECT_EQ(outcome.out, "in\n[a,b]\n");
  EXPECT_EQ(outcome.status, 7);
  EXPECT_THAT(outcome.err, HasSubstr("no process was traced"));
}

TEST_F(Run, ProcessesThatOutliveTheProgramAreNamed) {
  const Outcome outcome =
      record({"sh", "-c", "(setsid sleep 30 >/dev/null 2>&1 & echo $!); true &"});
  const pid_t survivor = std::stoi(outcome.out);
  kill(survivor, SIGKILL);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("still running"),
                                 HasSubstr(": sleep (" + std::to_string(survivor) + ")\n")));
  EXPECT_EQ(record({"sh", "-c", "(sleep 0.01 &); sleep 0.3"}).err, "");
}

TEST_F(Run, ARecordingIsNeverOverwrittenOrMixedIn) {
  record({"true"});
  const Outcome again = oclze({"run", "-o", "r", "--", "echo", "ran"});
  EXPECT_EQ(again.status, 1);
  EXPECT_EQ(again.out, "");
  EXPECT_THAT(again.err, HasSubstr("r is not empty"));

  for (int i = 0; i < 2; ++i) oclze({"run", "--", "true"});
  EXPECT_THAT(names_in("."), ElementsAre("oclze-recording", "oclze-recording-2", "r"));
  EXPECT_THAT(record({"./absent"}).err, HasSubstr("cannot run ./absent"));
  EXPECT_FALSE(fs::exists("r"));
}

TEST_F(Run, AFailedStartOfALoneRankDoesNotBlockTheNextTry) {
  sandbox.set("PMI_RANK", "0");
  sandbox.set("PMI_SIZE", "1");
  fs::create_directory("r");
  EXPECT_EQ(oclze({"run", "-o", "r", "--", "./absent"}).status, 1);
  EXPECT_TRUE(fs::is_empty("r"));
}

TEST_F(Run, ATildeThatNoShellExpandedIsStillHome) {
  sandbox.set("HOME", sandbox.folder() / "home");
  oclze({"run", "--output=~/first", "--", "true"});
  sandbox.set("OPENCL_LAYERS", OCLZE_LAYER);
  sandbox.set("OCLZE_RECORD_DIR", "~/second");
  run({OCL_APP, "plain"});
  EXPECT_THAT(names_in("home"), testing::IsSupersetOf({"first", "second"}));
  EXPECT_FALSE(fs::exists("~"));
}

TEST_F(Run, WithoutTheCommandAGroupSharesARecordingEvenAfterItsLeaderHasGone) {
  sandbox.set("OPENCL_LAYERS", OCLZE_LAYER);
  sandbox.set("OCLZE_RECORD_DIR", "r");
  const char* job = R"("$0" plain; (while kill -0 $$; do sleep 0.01; done; "$0" plain) &)";
  run({"sh", "-c", R"(setsid sh -c "$1" "$0" | cat)", OCL_APP, job});
  EXPECT_EQ(rows("kernels")["add"], "10 10");
}

TEST_F(Run, AnEmptiedControlFileDoesNotHarmTheProgram) {
  EXPECT_EQ(record({"sh", "-c", R"(: >r/control; exec "$0" plain)", OCL_APP}).status, 0);
  EXPECT_EQ(rows("kernels")["add"], "5 5");
}

TEST_F(Run, ChildrenOfAShellAndOfAProgramWriteTheirOwnFiles) {
  sandbox.set("OPENCL_LAYERS", EMPTY_LAYER);
  const Outcome outcome = record(
      {"bash", "-c", R"(echo $OPENCL_LAYERS; "$0" plain; exec "$0" shell "'$0' plain")", OCL_APP});
  EXPECT_THAT(outcome.out, HasSubstr(OCLZE_LAYER ":" EMPTY_LAYER));
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "13 13"}, {"add2", "6 6"}}));
  EXPECT_THAT(names_in("r"), SizeIs(3 + 3));
}

TEST_F(Run, MpiRanksGiveOneReport) {
  const std::vector<std::string> job{"mpirun.mpich", "-n", "4",  OCLZE_COMMAND, "run",
                                     "-o",           "r",  "--", OCL_APP,       "plain"};
  const Outcome outcome = run(job);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("Kernel time of each rank"));
  EXPECT_EQ(outcome.err.find("MPI ranks: 4"), outcome.err.rfind("MPI ranks"));
  EXPECT_THAT(report()["kernels"][0]["ranks"], SizeIs(4));

  EXPECT_NE(run(job).status, 0);
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "20 20"}, {"add2", "12 12"}}));
}

}  // namespace
}  // namespace oclze::test
