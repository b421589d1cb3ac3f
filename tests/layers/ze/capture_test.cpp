#include <cstring>

#include "tools/replay/fixture.hpp"

namespace oclze::test {
namespace {

class CaptureLevelZero : public Replay {
 protected:
  CaptureLevelZero() {
    sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
    sandbox.set("ZE_ENABLE_VALIDATION_LAYER", "1");
    sandbox.set("ZE_ENABLE_PARAMETER_VALIDATION", "1");
  }

  /// The program prints each breach of the specification that the stand-in has seen.
  static void capture_job(const std::string& job, const std::string& request) {
    EXPECT_EQ(capture({ZE_APP, "capture-" + job}, request).out,
              run({ZE_APP, "capture-" + job}).out);
    EXPECT_THAT(manifest()["missing"], IsEmpty());
  }

  /// Gives the first three of the numbers, which start 16 into their allocation.
  static std::array<int, 3> numbers(const char* when) {
    const std::string bytes =
        read(captured_folder() / manifest()["memory"][0][when]["file"].get<std::string>());
    std::array<int, 3> first{};
    std::memcpy(first.data(), &bytes.at(16 * sizeof(int)), sizeof first);
    return first;
  }

  static void write_look_spirv() {
    write("look.cl",
          "kernel void look(read_only image2d_t image, sampler_t sampler, global int* out) {"
          "  int i = get_global_id(0);"
          "  out[i] = read_imagei(image, sampler, (int2)(i % 8, i / 8)).x; }");
    ASSERT_EQ(run({"ocloc", "compile", "-q", "-file", "look.cl", "-device", "tgllp", "-spv_only",
                   "-output_no_suffix"})
                  .status,
              0);
  }
};

TEST_F(CaptureLevelZero, AnImmediateListsLaunchHasWhatTheHostWroteBeforeItAndNotAfter) {
  for (const std::string job : {"immediate", "timestamps", "in-order"}) {
    SCOPED_TRACE(job);
    // Debian 12's validation layer is older than in-order lists.
    if (job == "in-order") sandbox.set("ZE_ENABLE_VALIDATION_LAYER", std::nullopt);
    capture_job(job, "scale@2");
    EXPECT_THAT(numbers("before"), ElementsAre(1000, 2, 4));
    EXPECT_THAT(numbers("after"), ElementsAre(3000, 6, 12));
    EXPECT_EQ(manifest()["duration_ns"], 10'000);
    EXPECT_EQ(rows("kernels")["scale"], "3 3");
    const json replayed = replay();
    EXPECT_EQ(verdict_of(replayed), "identical 0");
    EXPECT_EQ(replayed["median_ns"], 10'000);
  }
  EXPECT_THAT(run_emitted().out, testing::EndsWith("identical\n"));
}

TEST_F(CaptureLevelZero, ARegularListsLaunchIsCountedAndCapturedAtItsExecution) {
  const std::vector<std::pair<int, int>> second_numbers{{1, 2}, {2, 6}, {5, 10}, {10, 30}};
  for (std::size_t i = 0; i < second_numbers.size(); ++i) {
    capture_job("regular", "scale@" + std::to_string(i + 1));
    EXPECT_EQ(std::pair(numbers("before")[1], numbers("after")[1]), second_numbers[i]);
    EXPECT_EQ(verdict_of(replay()), "identical 0");
  }
}

TEST_F(CaptureLevelZero, ASynchronousListDoesNotHang) {
  capture_job("synchronous", "scale@3");
  EXPECT_THAT(numbers("after"), ElementsAre(0, 30, 60));
}

TEST_F(CaptureLevelZero, StoredPointersAreFollowedAndAFreeMeanwhileIsSafe) {
  capture_job("pointers", "scale");
  const json memory = manifest()["memory"];
  ASSERT_THAT(memory, SizeIs(2));
  EXPECT_EQ(memory[1]["size"], 400);
  EXPECT_EQ(verdict_of(replay()), "identical 0");
}

TEST_F(CaptureLevelZero, AnImageAndItsSampler) {
  write_look_spirv();
  capture_job("image", "look");
  const json captured = manifest();
  EXPECT_EQ(captured["memory"][0]["image"]["size"], json({8, 8, 1}));
  EXPECT_EQ(captured["arguments"][1]["kind"], "sampler");
  EXPECT_EQ(verdict_of(replay()), "identical 0");
  EXPECT_THAT(run_emitted().out, testing::EndsWith("identical\n"));
}

TEST_F(CaptureLevelZero, OnASimulatedGpuEachListIsCapturedBuiltAndLaunched) {
  sandbox.set("ZE_ENABLE_ALT_DRIVERS", std::nullopt);
  write_look_spirv();
  for (const std::string job : {"immediate", "regular", "pointers", "image"}) {
    SCOPED_TRACE(job);
    EXPECT_EQ(
        record({ZE_APP, "capture-" + job}, {"-q", "--capture", "*", "--simulate", "tgllp"}).status,
        0);
    const json replayed = replay();
    EXPECT_EQ(verdict_of(replayed), "not_checked 0") << replayed;
  }
}

/// The stand-in's idea of "scale" is checked here against the kernel's real code.
TEST_F(CaptureLevelZero, OnIntelCpuItsSpirvReplaysThroughOpenCl) {
  capture_job("immediate", "scale@2");
  use_intel_cpu();
  const json replayed = replay({"--device", "0"});
  EXPECT_EQ(verdict_of(replayed), "identical 0");
  EXPECT_NE(replayed["device"], manifest()["device"]["name"]);
}

}  // namespace
}  // namespace oclze::test
