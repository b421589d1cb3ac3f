#include <csignal>
#include <set>

#include "tools/replay/fixture.hpp"

namespace oclze::test {
namespace {

class CaptureOpenCl : public Replay, public testing::WithParamInterface<const char*> {
 protected:
  static void expect_round_trip(const char* job) {
    const Outcome captured = capture({OCL_CAPTURE_APP, job});
    EXPECT_EQ(captured.status, 0);
    EXPECT_EQ(captured.out, run({OCL_CAPTURE_APP, job}).out);
    EXPECT_THAT(manifest()["missing"], IsEmpty());
    EXPECT_THAT(rows("kernels"), ElementsAre(testing::Pair(testing::_, "1 1")));
    EXPECT_EQ(verdict_of(replay()), "identical 0");
    EXPECT_THAT(run_emitted().out, testing::EndsWith("identical\n"));
  }
};
using CaptureOnIntelCpu = CaptureOpenCl;

const auto common_jobs = testing::Values("plain", "hidden", "overlap", "images", "clone", "binary",
                                         "headers", "linked", "svm", "user_event", "other_queue",
                                         "out_of_order", "event", "number", "refused");
std::string job_name(const testing::TestParamInfo<const char*>& job) { return job.param; }

TEST_P(CaptureOpenCl, LeavesTheProgramsResultAndReplaysAsIdentical) {
  expect_round_trip(GetParam());
}
INSTANTIATE_TEST_SUITE_P(Jobs, CaptureOpenCl, common_jobs, job_name);

TEST_P(CaptureOnIntelCpu, LeavesTheProgramsResultAndReplaysAsIdentical) {
  use_intel_cpu();
  expect_round_trip(GetParam());
}
INSTANTIATE_TEST_SUITE_P(Jobs, CaptureOnIntelCpu, common_jobs, job_name);
INSTANTIATE_TEST_SUITE_P(Own, CaptureOnIntelCpu, testing::Values("spirv", "usm"), job_name);

TEST_F(Replay, OnIntelCpuACaptureMovesToPoclUnlessItIsABinary) {
  for (const std::string job : {"usm", "images", "binary"}) {
    use_intel_cpu();
    capture({OCL_CAPTURE_APP, job});
    sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
    EXPECT_EQ(verdict_of(replay()), job == "binary" ? "not_checked 1" : "identical 0");
  }
  EXPECT_THAT(replay()["failure"].get<std::string>(), HasSubstr("no device here takes the binary"));
}

TEST_F(Replay, OnlyWhatTheLaunchReachesIsHeld) {
  const auto sizes = [](const char* job) {
    capture({OCL_CAPTURE_APP, job});
    std::multiset<int> all;
    const json captured = manifest();
    for (const json& memory : captured["memory"]) all.insert(memory["size"].get<int>());
    return all;
  };
  EXPECT_THAT(sizes("overlap"), ElementsAre(1024, 3072));
  EXPECT_THAT(sizes("svm"), ElementsAre(8, 16, 16, 16, 16, 2048));
  EXPECT_THAT(replay()["notes"], ElementsAre(HasSubstr("4 words were taken for stored pointers")));
}

TEST_F(Replay, TheProgramsEventHasTheKernelsOwnTime) {
  const Outcome outcome = capture({OCL_CAPTURE_APP, "event"});
  EXPECT_EQ(outcome.err, manifest()["duration_ns"].dump() + '\n');
  EXPECT_EQ(outcome.err, rows("kernels", {"total_ns"})["k"] + '\n');
  EXPECT_THAT(rows("transfers"), IsEmpty());
}

TEST_F(Replay, ALaunchThatCrashesHasItsInputsAndCrashesAgain) {
  EXPECT_EQ(capture({OCL_CAPTURE_APP, "crash"}).status, 128 + SIGSEGV);
  const json memory = manifest()["memory"][0];
  EXPECT_THAT(read(captured_folder() / memory["before"]["file"].get<std::string>()),
              testing::StartsWith(std::string("\1\0\0\0\2", 5)));
  const json crashed = replay();
  EXPECT_EQ(verdict_of(crashed), "not_checked 1");
  EXPECT_THAT(crashed["failure"].get<std::string>(), HasSubstr("Segmentation fault"));
  EXPECT_EQ(run_emitted().status, 128 + SIGSEGV);

  write("fixed.cl", "kernel void k(global int* a, int b) { a[b] = 1; }");
  EXPECT_EQ(verdict_of(replay({"--source", "fixed.cl"})), "not_checked 0");
}

TEST_F(Replay, WhatCannotBeHeldIsNamedAndTheProgramGoesOn) {
  for (const auto& [job, reason] :
       {std::pair("never_ready", "never became ready"), {"system_memory", "unknown size"}}) {
    const Outcome outcome = capture({OCL_CAPTURE_APP, job});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr(reason));
    EXPECT_THAT(manifest()["missing"], ElementsAre(HasSubstr(reason)));
    EXPECT_THAT(oclze({"report", "r"}).out, HasSubstr(reason));
    EXPECT_EQ(verdict_of(replay()), "not_checked 1");
  }
}

TEST_F(Replay, TheRoomIsCheckedFirst) {
  write("k.cl", doubling);
  const Outcome outcome =
      record({OCL_KERNEL_APP, "k.cl", "512"}, {"-q", "--capture", "k", "--max-size", "1M"});
  EXPECT_EQ(outcome.out, run({OCL_KERNEL_APP, "k.cl", "512"}).out);
  EXPECT_THAT(outcome.err, HasSubstr("it needs 2.00 MiB, and the disk or --max-size has no room"));
  EXPECT_THAT(names_in(captured_folder()), ElementsAre("manifest.json"));
}

TEST_F(Replay, EqualBuffersAreStoredOnceAndOnlyTheOwnerCanReadAny) {
  write("k.cl", doubling);
  capture({OCL_KERNEL_APP, "k.cl", "16"}, "k@1;k@3");
  std::multiset<std::uintmax_t> links;
  for (const auto& entry : fs::recursive_directory_iterator("r/captures")) {
    if (entry.path().filename() != "requests") {
      EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
    }
    if (entry.path().extension() == ".bin") links.insert(entry.hard_link_count());
  }
  // The first has the output before and after, and the input. The third shares the last two.
  EXPECT_THAT(links, ElementsAre(1, 2, 2, 2, 2));
  EXPECT_EQ(fs::status("r/captures").permissions(), fs::perms::owner_all);
  fs::copy("r/captures/k@3", "moved");
  fs::remove_all("r");
  EXPECT_THAT(oclze({"replay", "moved"}).out, testing::StartsWith("k, launch 3: identical\n"));
}

TEST_F(Replay, ARequestThatGotNothingSaysWhy) {
  write("k.cl", edited(doubling, "k(", "blur_rows(") + edited(doubling, "k(", "transpose("));
  const std::vector<std::string> program{OCL_KERNEL_APP, "k.cl", "8"};
  EXPECT_THAT(capture(program, "Transpse").err,
              HasSubstr("'Transpse@1' captured nothing: no kernel's whole name "
                        "matches; the nearest are transpose, blur_rows"));
  EXPECT_THAT(oclze({"replay", "r"}).err,
              AllOf(HasSubstr("the nearest are"), HasSubstr("r has no capture")));
  EXPECT_THAT(capture(program, "blur*@6").err, HasSubstr("blur_rows has 5 in all"));
  EXPECT_THAT(capture({"true"}).err, HasSubstr("no kernel was launched"));
  EXPECT_EQ(capture(program, "k@0").status, 2);
}

TEST_F(Replay, OnASimulatedGpuItBuildsAndLaunchesAndIsNotChecked) {
  write("k.cl", doubling);
  record({OCL_KERNEL_APP, "k.cl", "16"}, {"-q", "--capture", "k", "--simulate", "tgllp"});
  const json own = replay();
  EXPECT_EQ(verdict_of(own), "not_checked 0");
  EXPECT_THAT(own["notes"], ElementsAre(HasSubstr("built and launched")));
  capture_kernel(doubling);
  EXPECT_EQ(verdict_of(replay({"--simulate", "dg2"})), "not_checked 0");
}

}  // namespace
}  // namespace oclze::test
