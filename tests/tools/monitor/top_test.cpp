#include "tools/monitor/fixture.hpp"

namespace oclze::test {
namespace {

using Top = Monitored;

TEST_F(Top, OncePrintsEachDeviceAndTile) {
  sandbox.set("ZE_STANDIN_PROCESS", "9000000");
  const Outcome outcome = oclze({"top", "--once", "--interval", "1"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(outcome.out,
            "0: plain, 80 EUs, 0000:03:00.0\n"
            "  Use          75%\n"
            "  Memory       2.00 GiB of 8.00 GiB\n"
            "  Power        120 W of 200 W\n"
            "  Frequency    1200 MHz of 1600 MHz\n"
            "  Temperature  55 C of 100 C\n"
            "\n"
            "1: tiled, 192 EUs, 0000:04:00.0\n"
            "  Use          62%\n"
            "  Memory       8.00 GiB of 16.0 GiB\n"
            "  Power        190 W of 200 W\n"
            "  Frequency    1300 MHz of 1600 MHz\n"
            "  Temperature  82 C of 100 C\n"
            "  Throttled    thermal_limit\n"
            "  Tile 0       100%      7.00 GiB  100 W     1600 MHz  82 C\n"
            "  Tile 1       25%       1.00 GiB  60 W      1000 MHz  62 C\n"
            "\n"
            "Processes on 1: none\n"
            "#      PID    Memory    Shared  Engines      Executable\n"
            "0  9000000  1.50 GiB  1.00 MiB  compute,dma  -\n");
}

TEST_F(Top, JsonIsALineASampleAndGivesTheReasons) {
  sandbox.set("ZE_STANDIN_REFUSE", "zesEngineGetActivity 70010000 zesDeviceEnumFans 7ffffffe");
  const auto lines = split(oclze({"top", "--json", "--count", "3", "--interval", "1"}).out, "\n");
  ASSERT_THAT(lines, SizeIs(3));
  for (const std::string& line : lines) {
    const json sample = json::parse(line);
    EXPECT_EQ(sample.at("version"), 1);
    const json& plain = sample.at("devices").at(0);
    EXPECT_EQ(plain.at("watts"), 120);
    EXPECT_EQ(plain.at("use"), nullptr);
    EXPECT_EQ(plain.at("missing"), json({{"use", "needs_permission"}, {"fans", "failed"}}));
    EXPECT_EQ(plain.at("notes"), json({"zesDeviceEnumFans failed with ZE_RESULT_ERROR_UNKNOWN"}));
    EXPECT_EQ(sample["devices"].at(1).at("sub_devices").at(1).at("mhz"), 1000);
  }
}

TEST_F(Top, SaysWhyAFigureIsMissing) {
  sandbox.set("ZE_STANDIN_REFUSE",
              "zesDeviceProcessesGetState 70010000 zesPowerGetEnergyCounter 78000003 "
              "zesMemoryGetState 70000001");
  EXPECT_THAT(
      oclze({"top", "--once", "--interval", "1", "--device", "1"}).out,
      AllOf(HasSubstr("Processes on 1: needs permission"), HasSubstr("Power        unsupported"),
            HasSubstr("Memory       device lost"), HasSubstr("1300 MHz")));
}

TEST_F(Top, DevicesAreSelectedByNumberOrAddress) {
  for (const char* name : {"1", " 1, 1 ", "04:00.0", "0000:04:00.0"}) {
    const json devices =
        oclze_json({"top", "--once", "--interval", "1", "--device", name}).at("devices");
    ASSERT_THAT(devices, SizeIs(1)) << name;
    EXPECT_EQ(devices[0].at("number"), 1);
  }
  const Outcome outcome = oclze({"top", "--once", "--device", "2"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("no device '2': give a number from 0 to 1"));
  for (const char* interval : {"0", "-5", "1s", "3600001"}) {
    EXPECT_EQ(oclze({"top", "--once", "--interval", interval}).status, 2) << interval;
  }
}

TEST_F(Top, AProcessNameStaysText) {
  const Outcome outcome =
      run({"bash", "-c", R"(ZE_STANDIN_PROCESS=$$ exec -a "$1" "$0" top --once --interval 1)",
           OCLZE_COMMAND, "a\x1b[2J\nb\xff"});
  EXPECT_THAT(outcome.out, HasSubstr(R"(a\x1b[2J\x0ab\xff)"));
}

TEST_F(Top, OnZesInit_TheUsersLegacySettingDoesNotStopIt) {
  sandbox.set("ZES_ENABLE_SYSMAN", "1");
  const Outcome outcome = oclze({"top", "--once", "--interval", "1"});
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, HasSubstr("120 W"));
}

TEST_F(Top, OnZesInit_TheOlderWayIsTakenIfTheNewerReachesNoGpu) {
  sandbox.set("ZE_STANDIN_SYSMAN", std::nullopt);
  sandbox.set("ZE_STANDIN_REFUSE", "zesDriverGetDeviceByUuidExp 78000003 zesDeviceGet 78000003");
  const Outcome outcome = oclze({"top", "--once", "--interval", "1"});
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, HasSubstr("120 W"));
}

TEST_F(Top, WithoutSysmanItStillCountsEus) {
  const Outcome outcome = simulated({"top", "--once"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("512 EUs"), HasSubstr("Power        unsupported")));
}

TEST_F(Top, WithoutADeviceItPointsToTheDoctor) {
  remove_devices();
  const Outcome outcome = oclze({"top", "--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("no Level Zero device; 'oclze doctor'"));
  EXPECT_THAT(json::parse(outcome.out).at("devices"), IsEmpty());
}

}  // namespace
}  // namespace oclze::test
