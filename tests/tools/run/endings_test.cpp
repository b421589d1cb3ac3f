#include <csignal>
#include <random>

#include "base/text.hpp"
#include "tools/run/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Run, EveryReportBeginsWithTheCrash) {
  const Outcome outcome = record({OCL_APP, "die", "finish", "SIGSEGV"}, {});
  const auto headline = testing::ContainsRegex(
      R"(The run crashed: ocl_app \(process [0-9]+\) died of SIGSEGV\. In flight: 3 of add2\.)");
  EXPECT_THAT(split(outcome.err, "\n").at(0), headline);
  EXPECT_THAT(split(oclze({"report", "r"}).out, "\n").at(0), headline);
  EXPECT_THAT(oclze({"report", "r", "--json"}).out, testing::StartsWith("{\n  \"crashed\": true,"));
  const json summary = report();
  EXPECT_EQ(summary["abrupt_ends"][0]["signal"], "SIGSEGV");
  EXPECT_EQ(summary["abrupt_ends"][0]["in_flight"], R"([{"name": "add2", "count": 3}])"_json);
  EXPECT_THAT(summary["notes"], IsEmpty());
  oclze({"report", "r", "--html", "page.html"});
  EXPECT_THAT(read("page.html"), headline);
}

TEST_F(Run, ACrashIsKnownWhoeverWaitedForIt) {
  for (const char* script :
       {R"("$0" die finish SIGKILL; true)", R"(timeout 100 "$0" die finish SIGKILL; true)",
        R"(("$0" die finish SIGKILL &) | cat)",
        R"py(python3 -c "import os; os.waitid(os.P_PID, os.spawnl(os.P_NOWAIT, '$0', 'app',
             'die', 'finish', 'SIGKILL'), os.WEXITED)")py"}) {
    EXPECT_EQ(record({"sh", "-c", script, OCL_APP}).status, 0);
    const json summary = report();
    EXPECT_EQ(summary["crashed"], true) << script;
    EXPECT_EQ(summary["processes"][0]["signal"], "SIGKILL") << script;
  }
}

TEST_F(Run, AnExitIsNoCrash) {
  record({"sh", "-c", R"("$0" plain; "$0" die finish _exit)", OCL_APP});
  const json summary = report();
  EXPECT_EQ(summary["crashed"], false);
  EXPECT_THAT(summary["abrupt_ends"], IsEmpty());
  EXPECT_EQ(summary["processes"][0]["exit_code"], 0);
  EXPECT_EQ(summary["processes"][1]["exit_code"], 3);
}

TEST_F(Run, TheEndOfAProgramThatUsedNeitherApiIsKept) {
  record({"sh", "-c", R"("$0" plain; kill -KILL $$)", OCL_APP});
  EXPECT_THAT(oclze({"report", "r"}).out, testing::StartsWith("The run crashed: the program ("));
  record({"sh", "-c", "kill -TERM $$"});
  EXPECT_THAT(oclze({"report", "r"}).out, testing::StartsWith("The run was stopped: the program"));
  EXPECT_EQ(report()["crashed"], false);
}

TEST_F(Run, ARunningProcessIsNotTakenForADeadOne) {
  record({OCL_APP, "shell", std::string(OCLZE_COMMAND) + " report r --json >live.json"});
  const json live = json::parse(read("live.json"));
  EXPECT_EQ(live["processes"][0]["ending"], "running");
  EXPECT_THAT(live["notes"], IsEmpty());
}

TEST_F(Run, WithoutTheCommandAnExitIsKnownAndACrashIsSuspected) {
  sandbox.set("OPENCL_LAYERS", OCLZE_LAYER);
  sandbox.set("OCLZE_RECORD_DIR", "r");
  run({OCL_APP, "exit-handler"});
  EXPECT_EQ(report()["crashed"], false);
  EXPECT_THAT(report()["notes"], IsEmpty());

  fs::remove_all("r");
  run({OCL_APP, "die", "finish", "SIGKILL"});
  EXPECT_EQ(report()["crashed"], nullptr);
  const Outcome shown = oclze({"report", "r"});
  EXPECT_THAT(shown.out, AllOf(HasSubstr("may have crashed"), HasSubstr("3 of add2")));
  EXPECT_THAT(shown.err, HasSubstr("without a checksum"));
}

TEST_F(Run, ACrashInAnExitHandlerIsNoExit) {
  record({OCL_APP, "shell", "exec " OCL_APP " abort-at-exit"});
  EXPECT_EQ(report()["processes"][1]["ending"], "vanished");
}

TEST_F(Run, AChildThatLosesOurVariablesIsNamed) {
  for (const char* script :
       {R"(LD_PRELOAD=libm.so.6 "$0" plain)", R"(env -i OCL_ICD_VENDORS=pocl.icd "$0" plain)",
        R"(env -u OPENCL_LAYERS "$0" plain)"}) {
    record({"sh", "-c", script, OCL_APP});
    EXPECT_THAT(report()["notes"].dump(), HasSubstr("'ocl_app' was started without")) << script;
  }
}

TEST_F(Run, ARecordingThatIsRemovedMeanwhileSaysSo) {
  const Outcome outcome = record({"sh", "-c", R"("$0" plain; rm -r r; "$0" plain)", OCL_APP});
  EXPECT_THAT(outcome.err, HasSubstr("was removed during the run"));
  EXPECT_THAT(report()["notes"].dump(), HasSubstr("was removed during the run"));
}

TEST_F(Run, NoFlippedBitChangesAReportWithoutAWarning) {
  record({"sh", "-c", R"("$0" transfers; "$0" die finish SIGKILL; "$0" plain)", OCL_APP});
  const auto show = [] { return oclze({"report", "r", "--json", "--by-shape"}); };
  const Outcome sound = show();
  ASSERT_EQ(sound.err, "");

  // Most of a file is unused, so bits are drawn from the words that hold something, and those
  // after.
  std::vector<std::pair<fs::path, std::size_t>> words;
  for (const auto& entry : fs::directory_iterator("r")) {
    const std::string bytes = entry.path().has_extension() ? read(entry) : "";
    for (std::size_t at = 0; at < bytes.size(); at += 8) {
      if (bytes.find_first_not_of('\0', at - std::min<std::size_t>(at, 16)) < at + 8)
        words.emplace_back(entry, at);
    }
  }
  std::mt19937 random(1);
  int warnings = 0;
  for (int round = 0; round < 500; ++round) {
    const auto& [path, word] = words[random() % words.size()];
    const std::string whole = read(path);
    std::string flipped = whole;
    char& byte = flipped[word + random() % 8];
    byte = static_cast<char>(byte ^ 1 << random() % 8);
    write(path, flipped);
    const Outcome outcome = show();
    write(path, whole);
    EXPECT_TRUE(outcome.out == sound.out || !outcome.err.empty()) << path << " at " << word;
    warnings += outcome.err.empty() ? 0 : 1;
  }
  EXPECT_GT(warnings, 450);
}

}  // namespace
}  // namespace oclze::test
