#include "tools/replay/fixture.hpp"

namespace oclze::test {
namespace {

class ChangeLevelZero : public Replay {
 protected:
  ChangeLevelZero() { sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH); }

  static Outcome run_job(const std::string& job, std::vector<std::string> options) {
    options.emplace_back("-q");
    return record({ZE_APP, "capture-" + job}, options);
  }

  static void write_spirv(const std::string& source) {
    write("new.cl", source);
    ASSERT_EQ(run({"ocloc", "compile", "-q", "-file", "new.cl", "-device", "tgllp", "-spv_only",
                   "-output_no_suffix"})
                  .status,
              0);
  }

  static json first_variant() { return report()["kernels"][0]["variants"][0]; }
};

TEST_F(ChangeLevelZero, ALocalSizeAndOptionsApplyOnEachKindOfList) {
  write_tuning(
      {{{"kernel", "scale"},
        {"shapes", {{{"global", 64}, {"local", 16}, {"new_local", 32}, {"add_options", "-O1"}}}}}});
  for (const auto& [job, launches] : {std::pair("immediate", "3"), {"regular", "4"}}) {
    EXPECT_EQ(run_job(job, {"--apply", "t.json", "--capture", "scale"}).out, "1890\n");
    EXPECT_THAT(changes(), ElementsAre(launches));
    EXPECT_EQ(first_variant()["options"], "-O1");
    EXPECT_EQ(manifest()["local"], json({32, 1, 1}));
    EXPECT_EQ(verdict_of(replay()), "identical 0");
  }
}

TEST_F(ChangeLevelZero, AReplacementIsLaunchedOrFailsWithItsCause) {
  run_job("immediate", {});
  const json original = first_variant()["id"];
  write_spirv(
      "kernel void scale(global int* v, int f) { v[get_global_id(0)] = f * v[get_global_id(0)]; }");
  EXPECT_EQ(run_job("immediate", {"--replace", "scale=new.spv"}).out, "1890\n");
  EXPECT_THAT(changes(), ElementsAre("3"));
  EXPECT_NE(first_variant()["id"], original);

  write_spirv("kernel void scale(global int* v, float f) { *v = f; }");
  EXPECT_EQ(run_job("immediate", {"--replace", "scale=new.spv"}).out, "1890\n");
  EXPECT_THAT(changes(), ElementsAre("0 argument 1 is 'float', and in the original 'int'"));
  EXPECT_EQ(first_variant()["id"], original);
}

/// The real compiler shows that the options which a search adds do what they are meant to.
TEST_F(ChangeLevelZero, OnASimulatedGpuAddedOptionsChangeTheCodeAndTheCacheKeepsItsVariant) {
  sandbox.set("ZE_ENABLE_ALT_DRIVERS", std::nullopt);
  sandbox.set("OCLZE_CACHE_DIR", sandbox.folder() / "cache");
  std::vector<json> ids;
  for (const char* cache : {"0 the builds were compiled, and stored for the next run", "1"}) {
    EXPECT_EQ(run_job("synchronous", {"--simulate", "dg2", "--cache", "--add-options",
                                      "-igc_opts 'ForceOCLSIMDWidth=8'"})
                  .status,
              0);
    EXPECT_THAT(changes(), ElementsAre("1", cache));
    EXPECT_EQ(first_variant()["simd"], 8);
    ids.push_back(first_variant()["id"]);
  }
  EXPECT_EQ(ids[0], ids[1]);

  run_job("synchronous", {"--simulate", "dg2", "--capture", "scale"});
  const json large = replay({"--options", "-ze-opt-large-register-file"});
  EXPECT_EQ(std::pair(large["baseline"]["registers"], large["registers"]),
            std::pair(json(128), json(256)));
}

}  // namespace
}  // namespace oclze::test
