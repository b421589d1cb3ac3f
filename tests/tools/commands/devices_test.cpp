#include "tools/commands/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Command, SimulatedGpusHaveTheirEuCounts) {
  for (const auto& [gpu, eus] : {std::pair{"tgllp", 96}, {"DG2", 512}, {"pvc", 512}}) {
    const json document = oclze_json({"devices", "--simulate", gpu});
    EXPECT_EQ(document["version"], 1);
    const json& device = document["devices"].at(0);
    EXPECT_EQ(device["api"], "opencl");
    EXPECT_EQ(device["type"], "gpu");
    EXPECT_EQ(device["intel"], true);
    EXPECT_EQ(device["eu_count"], eus);
    EXPECT_EQ(device["eu_count_source"], "topology");
    EXPECT_THAT(document["notes"].dump(), HasSubstr("is simulated"));
    for (const json& twin : document["devices"]) EXPECT_EQ(twin["systolic"], eus != 96) << gpu;
  }
  EXPECT_THAT(names_in("."), IsEmpty());
}

TEST_F(Command, SimulationSaysSoAndIgnoresTheChosenDriver) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  const Outcome outcome = oclze({"devices", "--simulate", "tgllp"});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("96 EUs"), HasSubstr("(simulated)")));
  EXPECT_THAT(outcome.err, HasSubstr("nothing executes"));
}

TEST_F(Command, AnUnknownGpuListsTheKnownOnes) {
  const Outcome outcome = oclze({"devices", "--simulate", "a770"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("skl, tgllp, dg2, pvc, mtl, bmg, lnl, ptl"));
}

TEST_F(Command, AGpuThatTheDriverLacksIsNotPassedOffAsAnother) {
  // No driver has both of these.
  const Outcome oldest = oclze({"devices", "--simulate", "skl"});
  const Outcome newest = oclze({"devices", "--simulate", "ptl"});
  const Outcome& refused = oldest.status != 0 ? oldest : newest;
  EXPECT_EQ(refused.status, 1);
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(refused.err, HasSubstr("cannot simulate"));
}

TEST_F(Command, SimulatingWithoutIntelsDriverSaysWhatToInstall) {
  sandbox.set("OPENCL_VENDOR_PATH", sandbox.folder());
  const Outcome outcome = oclze({"devices", "--simulate", "dg2"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("install intel-opencl-icd"));
}

TEST_F(Command, NoDriverIsAnEmptyListWithTheReason) {
  sandbox.set("OCL_ICD_VENDORS", sandbox.folder());
  const Outcome outcome = oclze({"devices", "--api", "opencl"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("no OpenCL platform"), HasSubstr("oclze doctor")));
}

TEST_F(Command, NoLoaderIsAnEmptyListWithTheReason) {
  break_loader("libOpenCL.so.1");
  const json document = oclze_json({"devices", "--api", "opencl"});
  EXPECT_EQ(document["devices"], json::array());
  EXPECT_THAT(document["notes"].dump(), HasSubstr("no OpenCL loader"));
}

TEST_F(Command, PoclIsListedButIsNotIntel) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  const json device = oclze_json({"devices", "--api", "opencl"})["devices"].at(0);
  EXPECT_EQ(device["intel"], false);
  EXPECT_EQ(device["eu_count_source"], "compute_units");
  EXPECT_TRUE(device.at("threads_per_eu").is_null());

  const Outcome filtered = oclze({"devices", "--intel", "--api", "opencl"});
  EXPECT_EQ(filtered.out, "");
  EXPECT_THAT(filtered.err, HasSubstr("'Portable Computing Language', which is not Intel's"));
}

TEST_F(Command, TheTableShowsTilesAndKeepsNamesHarmless) {
  use_ocl_standin("graphics");
  EXPECT_EQ(oclze({"devices", "--api", "opencl"}).out,
            "#    API     Type  Intel  Units             Name              Platform\n"
            "0    opencl  gpu   yes    56 compute units  fused             Stand-in Graphics\n"
            "1    opencl  gpu   yes    128 EUs           tiled             Stand-in Graphics\n"
            "1.0  opencl  gpu   yes    64 EUs            tiled             Stand-in Graphics\n"
            "1.1  opencl  gpu   yes    64 EUs            tiled             Stand-in Graphics\n"
            "2    opencl  gpu   no     4 compute units   guest\\x1b[2J\\xff  Stand-in Graphics\n");
  const json devices = oclze_json({"devices", "--api", "opencl"})["devices"];
  EXPECT_EQ(devices[1]["sub_devices"][1]["eu_count"], 64);
  EXPECT_EQ(devices[2]["name"], "guest\x1b[2J\uFFFD");
}

TEST_F(Command, OneGpuIsMatchedAcrossTheApis) {
  const json simulated = oclze_json({"devices", "--simulate", "tgllp"})["devices"];
  EXPECT_EQ(simulated.at(1)["api"], "level-zero");
  EXPECT_EQ(simulated[1]["eu_count"], 96);
  EXPECT_EQ(simulated[1]["same_as"], 0);
  EXPECT_EQ(simulated[0]["same_as"], 1);

  // The first GPUs have one PCI address. The second ones have only their name and place in common.
  use_ocl_standin("graphics");
  sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
  const json devices = oclze_json({"devices"})["devices"];
  EXPECT_EQ(devices.at(3)["same_as"], 0);
  EXPECT_TRUE(devices.at(4).at("same_as").is_null());
}

TEST_F(Command, LevelZeroHasItsOwnDetailsAndHierarchy) {
  sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
  EXPECT_THAT(oclze({"devices", "--api", "level-zero", "--details"}).out,
              AllOf(HasSubstr("80, from extension"), HasSubstr("1000, 2000, 3000"),
                    HasSubstr("HBM, 8.00 GiB, 1600 MHz, 128-bit bus"), HasSubstr("52.083 ns"),
                    HasSubstr("36 valid bits, 32 in kernel timestamps"), HasSubstr("1.1: tiled")));
  sandbox.set("ZE_FLAT_DEVICE_HIERARCHY", "FLAT");
  EXPECT_THAT(oclze_json({"devices", "--api", "level-zero"})["devices"], SizeIs(3));
}

TEST_F(Command, WithoutLevelZeroOpenClIsStillListed) {
  sandbox.set("OCL_ICD_VENDORS", "pocl.icd");
  break_loader("libze_loader.so.1");
  const json document = oclze_json({"devices"});
  EXPECT_THAT(document["devices"], SizeIs(1));
  EXPECT_THAT(document["notes"].dump(), HasSubstr("no Level Zero loader"));
  EXPECT_THAT(oclze({"doctor"}).out, HasSubstr("install libze1"));
}

TEST_F(Command, DetailsKeepBothEuFigures) {
  use_ocl_standin("graphics");
  EXPECT_THAT(oclze({"devices", "--details"}).out,
              AllOf(HasSubstr("56, from compute_units"), HasSubstr("4 subslices x 8 EUs = 64"),
                    HasSubstr("0000:03:00.0"), Not(HasSubstr("\x1b"))));
}

}  // namespace
}  // namespace oclze::test
