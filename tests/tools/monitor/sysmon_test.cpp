#include "tools/monitor/fixture.hpp"

namespace oclze::test {
namespace {

using Sysmon = Monitored;

auto has_row(const std::string& label, const std::string& value) {
  return HasSubstr('\n' + label + ',' + std::string(39 - label.size(), ' ') + value + '\n');
}

TEST_F(Sysmon, ProcessesAreTheDefault) {
  sandbox.set("ZE_STANDIN_PROCESS", "9000000");
  const std::string rule = std::string(85, '=') + '\n';
  const Outcome outcome = oclze({"sysmon"});
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(
      outcome.out,
      testing::StartsWith(
          rule +
          "GPU 0: plain    PCI Bus: 0000:03:00.0\n"
          "Vendor: Intel(R) Corporation    Driver Version: 1.3.7    Subdevices: 0\n"
          "EU Count: 80    Threads Per EU: 7    EU SIMD Width: 8    Total Memory(MB): 8192.0\n"
          "Core Frequency(MHz): 1200.0 of 1600.0    Core Temperature(C): 55.0\n" +
          rule +
          "Running Processes: 1\n"
          "     PID,  Device Memory Used(MB),  Shared Memory Used(MB),  GPU Engines, Executable\n"
          " 9000000,                  1536.0,                     1.0,  COMPUTE;DMA, unknown\n"));
  EXPECT_THAT(outcome.out, testing::EndsWith("Running Processes: 0\n"));
  EXPECT_EQ(oclze({"sysmon", "--processes"}).out, outcome.out);
}

TEST_F(Sysmon, ListsDriversDevicesAndTiles) {
  EXPECT_EQ(oclze({"sysmon", "-l"}).out,
            "Driver #0: API Version 1.3\n-- Device #0: plain\n-- Device #1: tiled\n"
            "---- Subdevice #0: tiled\n---- Subdevice #1: tiled\n");
}

TEST_F(Sysmon, DetailsHaveEachKindOfRow) {
  sandbox.set("ZE_STANDIN_REFUSE", "zesDeviceEnumFabricPorts 70010000");
  const std::string details = oclze({"sysmon", "-d"}).out;
  for (const auto& [label, value] :
       std::map<std::string, std::string>{{"Timer Resolution(clks)", "19200000"},
                                          {"Max Group Count Z", "3000"},
                                          {"Subgroup Sizes Supported", "16;32"},
                                          {"FP32 Correctly-Rounded Div Sqrt", "yes"},
                                          {"FP64 Denormals", "no"},
                                          {"Max Print Buffer Size(KB)", "4096.0"},
                                          {"Native Kernel UUID", "00ab" + std::string(28, '0')},
                                          {"PCI Bus", "0000:03:00.0"},
                                          {"PCI Max Brandwidth(GB/s)", "32.0"},
                                          {"Current Frequency(MHz)", "1000"},
                                          {"Default TDP Power Limit (W)", "225.5"},
                                          {"Min TDP Power Limit(W)", "unknown"},
                                          {"Firmware Version", "F-2.7"},
                                          {"Memory Type", "DDR5"},
                                          {"Engines", "ALL(1);COMPUTE_SINGLE(2);99(1)"},
                                          {"Fabric Port ID", "unknown (needs permission)"},
                                          {"Max Fan RPM", "3000"},
                                          {"Memory Temperature(C)", "48"}}) {
    EXPECT_THAT(details, has_row(label, value));
  }
}

TEST_F(Sysmon, WithoutSysmanItPrintsTheCoreFacts) {
  for (const auto& [mode, fact] : std::map<std::string, testing::Matcher<std::string>>{
           {"-p", HasSubstr("EU Count: 512 ")},
           {"-l", HasSubstr("-- Device #0: Intel")},
           {"-d", has_row("Total EU Count", "512")}}) {
    const Outcome outcome = simulated({"sysmon", mode});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, fact);
  }
}

TEST_F(Sysmon, TakesOneModeAndNeedsADevice) {
  EXPECT_EQ(oclze({"sysmon", "-l", "-d"}).status, 2);
  remove_devices();
  EXPECT_EQ(oclze({"sysmon"}).status, 1);
  EXPECT_THAT(oclze({"sysmon", "--version"}).out,
              testing::MatchesRegex("[0-9]+\\.[0-9]+\\.[0-9]+\n"));
  EXPECT_THAT(oclze({"sysmon", "--help"}).out, HasSubstr("--details"));
}

}  // namespace
}  // namespace oclze::test
