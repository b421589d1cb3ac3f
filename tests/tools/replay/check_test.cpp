#include "tools/replay/fixture.hpp"

namespace oclze::test {
namespace {

using ReplayCheck = Replay;

TEST_F(ReplayCheck, ACleanKernelPassesAndItsWorkIsCounted) {
  capture_kernel(R"(
      kernel void k(global float* out, global const float* in, int size) {
        int x = get_global_id(0), y = get_global_id(1);
        float sum = 0;
        for (int i = 0; i < size; ++i) sum += in[y * size + i] * in[i * size + x];
        out[y * size + x] = sum;
      })");
  const json replayed = replay({"--check"});
  const json& check = replayed["check"];
  EXPECT_EQ(verdict_of(replayed), "identical 0");
  EXPECT_THAT(check["faults"], IsEmpty());
  EXPECT_EQ(check["scaled"], false);
  EXPECT_EQ(check["flops"], 2 * 16 * 16 * 16);
  EXPECT_EQ(check["bytes_read"], 2 * 4 * 16 * 16 * 16);
  EXPECT_EQ(check["bytes_written"], 4 * 16 * 16);
  EXPECT_DOUBLE_EQ(check["flops_per_second"].get<double>(),
                   8192e9 / replayed["median_ns"].get<double>());
}

TEST_F(ReplayCheck, EachLaneOfAVectorCounts) {
  capture_kernel(R"(
      kernel void k(global float* out, global const float* in, int size) {
        int i = get_global_id(1) * size + get_global_id(0);
        if (i < size * size / 4) vstore4(vload4(i, in) / vload4(0, in), i, out);
      })");
  const json check = replay({"--check"})["check"];
  EXPECT_EQ(check["flops"], 256);
  EXPECT_EQ(check["most_flops"], 256);
  EXPECT_EQ(check["bytes_read"], 2048);
  EXPECT_EQ(check["bytes_written"], 1024);
}

TEST_F(ReplayCheck, ALongLaunchIsScaledFromTwoGroupsAndSaysSo) {
  capture_kernel(
      edited(doubling, "out[i] = 2 * in[i];",
             "float x = in[i]; for (int n = 0; n < size; ++n) x = x * 0.5f + 1; out[i] = x;"),
      "512", "32");
  const json check = replay({"--check", "--timeout", "5"})["check"];
  EXPECT_EQ(check["groups"], 8192);
  EXPECT_EQ(check["groups_run"], 2);
  EXPECT_EQ(check["scaled"], true);
  EXPECT_EQ(check["flops"], 2 * 512 * 512 * 512);
}

TEST_F(ReplayCheck, AnOverrunHasItsLineAndItsWorkItem) {
  capture_kernel(edited(doubling, "2 * in[i]", "2 * in[i + 1]"));
  const json replayed = replay({"--check"});
  EXPECT_EQ(replayed["status"], 1);
  ASSERT_THAT(replayed["check"]["faults"], SizeIs(1));
  const json fault = replayed["check"]["faults"][0];
  EXPECT_EQ(fault["kind"], "out_of_bounds");
  EXPECT_EQ(fault["places"][0]["line"], 4);
  EXPECT_EQ(fault["places"][0]["work_item"], json({15, 15, 0}));
  EXPECT_THAT(oclze({"replay", "r", "--check"}).out,
              HasSubstr("line 4, work-item (15, 15, 0): out[i] = 2 * in[i + 1];"));
}

TEST_F(ReplayCheck, ARaceHasBothLinesAndABarrierMendsIt) {
  const std::string racing = R"(
      kernel void k(global float* out, global const float* in, int size) {
        local float row[4];
        int i = get_global_id(1) * size + get_global_id(0);
        row[get_local_id(0)] = in[i]; //
        out[i] = row[3 - get_local_id(0)];
      })";
  capture_kernel(racing);
  const json replayed = replay({"--check"});
  EXPECT_EQ(replayed["status"], 1);
  const json fault = replayed["check"]["faults"].at(0);
  EXPECT_EQ(fault["kind"], "race");
  EXPECT_EQ(fault["places"][0]["line"].get<int>() + fault["places"][1]["line"].get<int>(), 5 + 6);
  write("mended.cl", edited(racing, "//", "barrier(CLK_LOCAL_MEM_FENCE);"));
  EXPECT_THAT(replay({"--check", "--source", "mended.cl"})["check"]["faults"], IsEmpty());
}

TEST_F(ReplayCheck, WhatOclgrindCannotRunIsAFailureWithItsCause) {
  for (const auto& [job, cause] : {std::pair("svm", "stored pointers"), {"binary", "OpenCL C"}}) {
    capture({OCL_CAPTURE_APP, job});
    const json replayed = replay({"--check"});
    EXPECT_EQ(verdict_of(replayed), "identical 1");
    EXPECT_THAT(replayed["check"]["failure"].get<std::string>(), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace oclze::test
