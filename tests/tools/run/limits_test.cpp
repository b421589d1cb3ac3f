#include <cstdio>

#include "base/text.hpp"
#include "tools/run/fixture.hpp"
#include "trace/ledger.hpp"

namespace oclze::test {
namespace {

class RunAtItsLimits : public Run {
 protected:
  RunAtItsLimits() { sandbox.set("OCL_ICD_VENDORS", IDLE_DRIVER); }

  /// The build folder may be closed to other users.
  void copy_programs() {
    const fs::path layers = fs::path(OCLZE_LAYER).parent_path();
    for (const fs::path& path :
         std::vector<fs::path>{OCLZE_COMMAND, OCL_APP, IDLE_DRIVER, layers}) {
      fs::copy(path, path.filename(),
               fs::copy_options::skip_existing | fs::copy_options::recursive);
    }
    fs::permissions(".", fs::perms::all);
    sandbox.set("OCL_ICD_VENDORS", sandbox.folder() / fs::path(IDLE_DRIVER).filename());
  }

  static std::uintmax_t bytes_of_records() {
    std::uintmax_t bytes = 0;
    for (const auto& entry : fs::directory_iterator("r"))
      bytes += entry.path().extension() == ".oclze" ? entry.file_size() : 0;
    return bytes;
  }

  Outcome run_as_plain_user(std::vector<std::string> command) {
    copy_programs();
    return run_forked([&] {
      give_up_root();
      const Outcome outcome = run(command);
      std::fputs(outcome.err.c_str(), stderr);
      return outcome.status;
    });
  }
};

TEST_F(RunAtItsLimits, SixtyFourThreadsLoseNothing) {
  ASSERT_EQ(record({OCL_APP, "many-threads"}).status, 0);
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "12800 12800"}}));
  EXPECT_LE(bytes_of_records(), 64U * 16 * 1024);
}

TEST_F(RunAtItsLimits, AShortProcessTakesLittleDisk) {
  ASSERT_EQ(record({OCL_APP, "wait-for-event"}).status, 0);
  EXPECT_LE(bytes_of_records(), 16U * 1024);
}

TEST_F(RunAtItsLimits, HundredsOfLongNamesAreEachWrittenOnce) {
  ASSERT_EQ(record({OCL_APP, "long-names"}).status, 0);
  EXPECT_THAT(rows("kernels"), SizeIs(300));
  EXPECT_LE(bytes_of_records(), 100'000U * 32);
}

TEST_F(RunAtItsLimits, TenThousandKernelsEachHaveTheirRow) {
  ASSERT_EQ(record({OCL_APP, "many-kernels"}).status, 0);
  EXPECT_THAT(rows("kernels"),
              AllOf(SizeIs(10'000), testing::Each(testing::Pair(testing::_, "2 2"))));
}

TEST_F(RunAtItsLimits, WithoutRoomTheProgramGoesOnAndTheRestIsCounted) {
  const Outcome outcome = record({"sh", "-c", "ulimit -f 1200; exec \"$0\" many-kernels", OCL_APP});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const json summary = report();
  int kept = 0;
  for (const json& kernel : summary.at("kernels")) kept += kernel.at("calls").get<int>();
  EXPECT_THAT(kept, AllOf(testing::Gt(0), testing::Lt(20'000)));
  EXPECT_EQ(kept + summary.at("dropped").get<int>(), 20'000);
}

TEST_F(RunAtItsLimits, AProcessWithoutAnyRoomHasItsLaunchesCounted) {
  EXPECT_EQ(record({OCL_APP, "after", "forking-without-room"}).status, 0);
  EXPECT_EQ(report()["dropped"], 20'000);
  EXPECT_EQ(record({"sh", "-c", R"(ulimit -f 0; exec "$0" after nothing)", OCL_APP}).status, 0);
  EXPECT_EQ(report()["dropped"], 20'001);  // The build is a record too.
}

TEST_F(RunAtItsLimits, AllProcessesTogetherStayBelowTheSizeLimitAndKeepTheirCounts) {
  const char* script = R"(for i in 1 2 3; do "$0" after nothing & done; wait)";
  const Outcome outcome = record({"sh", "-c", script, OCL_APP}, {"--max-size", "0.25 MiB"});
  EXPECT_THAT(outcome.err, HasSubstr("only counted"));
  EXPECT_LE(std::stoul(run({"du", "-sb", "r"}).out), 256U << 10);
  const json summary = report();
  const json& kernel = summary["kernels"][0];
  EXPECT_EQ(kernel["calls"], 60'000);
  EXPECT_GT(kernel["timed"], 5'000);
  EXPECT_EQ(summary["dropped"], 0);
  EXPECT_GE(summary["only_counted"], 60'000 - kernel["timed"].get<int>());

  for (const char* size : {"1K", "0", "-5M", "lots"})
    EXPECT_EQ(record({"true"}, {"--max-size", size}).status, 2) << size;
}

TEST_F(RunAtItsLimits, AChildThatCannotOpenTheFolderIsRecordedAllTheSame) {
  const char* script = R"(export OCLZE_RECORD_DIR=/proc/closed OCLZE_RECORD_LINK=
      "$0" after nothing; "$0" after forking; OCLZE_RECORD_TOKEN=wrong "$0" after nothing)";
  const Outcome outcome = record({"sh", "-c", script, OCL_APP});
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "40000 40000"}}));
  EXPECT_THAT(split(outcome.err, "\n"), ElementsAre(HasSubstr("nothing is recorded")));
}

TEST_F(RunAtItsLimits, AChildThatGivesUpItsPrivilegesIsRecorded) {
  if (geteuid() != 0) GTEST_SKIP() << "only root has privileges to give up";
  copy_programs();
  const Outcome outcome = run({"./oclze", "run", "-q", "-o", "r", "--", "setpriv", "--reuid=65534",
                               "./ocl_app", "after", "forking"});
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "20000 20000"}}));
}

TEST_F(RunAtItsLimits, WhatAProgramPrintsToAClosedStreamStaysOutOfTheRecording) {
  const char* script = R"(exec "$0" run -o r -- "$1" printing <&- >&- 2>&-)";
  EXPECT_EQ(run({"sh", "-c", script, OCLZE_COMMAND, OCL_APP}).status, 0);
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "200000 200000"}}));
  EXPECT_EQ(run({"grep", "-r", "progress", "r"}).status, 1);
}

TEST_F(RunAtItsLimits, AProgramMayUseUpOrReplaceItsDescriptors) {
  for (const char* upset : {"using-all-descriptors", "replacing-descriptors"}) {
    EXPECT_EQ(record({"sh", "-c", R"(ulimit -n 64; exec "$0" after "$1")", OCL_APP, upset}).status,
              0);
    EXPECT_EQ(rows("kernels"), (Rows{{"add", "20000 20000"}})) << upset;
  }
  EXPECT_EQ(read("own"), "");
}

TEST_F(RunAtItsLimits, ARecordingThatIsRenamedGoesOnUnderItsNewName) {
  for (const char* upset : {"moving", "moving-and-closing"}) {
    const Outcome outcome =
        record({"sh", "-c", R"("$0" after "$1"; "$0" thread-a-task)", OCL_APP, upset}, {});
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("20100"), HasSubstr("/moved\n"))) << upset;
    EXPECT_FALSE(fs::exists("r"));
    fs::rename("moved", "r");
    EXPECT_EQ(rows("kernels")["add"], "20100 20100") << upset;
  }
}

TEST(DiskReserve, GrowsWithTheFileBetweenItsBounds) {
  constexpr std::uint64_t mib = 1 << 20;
  EXPECT_EQ(trace::disk_reserve(8 * mib, mib), 2 * mib);
  EXPECT_EQ(trace::disk_reserve(8 * mib, 3 * mib), 3 * mib);
  EXPECT_EQ(trace::disk_reserve(100'000 * mib, mib), 64 * mib);
  EXPECT_EQ(trace::disk_reserve(100'000 * mib, 5000 * mib), 1024 * mib);
}

TEST_F(RunAtItsLimits, APlainUserCanRecord) {
  const Outcome outcome =
      run_as_plain_user({"./oclze", "run", "-q", "-o", "r", "--", "./ocl_app", "threads"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(rows("kernels"), (Rows{{"add", "8000 8000"}}));
}

TEST_F(RunAtItsLimits, AFolderThatTheReaderMayNotListIsNotTakenForEmpty) {
  record({OCL_APP, "threads"}, {"-q", "--dump", "--capture", "add"});
  for (const auto& [folder, command] :
       Rows{{"r", "report"}, {"r/captures", "report"}, {"r/dump/builds", "inspect"}}) {
    fs::permissions(folder, fs::perms(0111));
    const Outcome outcome = run_as_plain_user({"./oclze", command, "r"});
    fs::permissions(folder, fs::perms(0755));
    EXPECT_THAT(outcome.out + outcome.err,
                testing::ContainsRegex(folder + "'?: Permission denied"));
  }
}

TEST_F(RunAtItsLimits, AReadOnlyFolderStopsTheCommandButNotAProgramWithTheLayer) {
  fs::create_directory("closed");
  fs::permissions("closed", fs::perms(0555));
  const Outcome refused =
      run_as_plain_user({"./oclze", "run", "-o", "closed/r", "--", "touch", "ran"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("closed/r"), HasSubstr("Permission denied")));
  EXPECT_FALSE(fs::exists("ran"));

  sandbox.set("OPENCL_LAYERS", sandbox.folder() / "layers/liboclze_layer.so");
  sandbox.set("OCLZE_RECORD_DIR", "closed/r");
  const Outcome unrecorded = run_as_plain_user({"./ocl_app", "threads"});
  EXPECT_EQ(unrecorded.status, 0);
  EXPECT_THAT(unrecorded.err, HasSubstr("Permission denied"));
}

}  // namespace
}  // namespace oclze::test
