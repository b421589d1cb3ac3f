#include <csignal>
#include <set>

#include "tools/monitor/fixture.hpp"

namespace oclze::test {
namespace {

class MonitoredRun : public Monitored {
 protected:
  static Outcome record(std::vector<std::string> program) {
    program.insert(program.begin(),
                   {"run", "-q", "-o", "r", "--monitor", "--monitor-interval", "5", "--"});
    return oclze(program);
  }

  static json events() {
    const Outcome outcome = oclze({"export", "r", "-o", "trace.json"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json::parse(read("trace.json")).at("traceEvents");
  }

  /// The values of each track, as JSON.
  static std::map<std::string, std::set<std::string>> tracks() {
    std::map<std::string, std::set<std::string>> found;
    for (const json& event : events()) {
      if (event.value("cat", "") == "monitor")
        found[event.at("name")].insert(event.at("args").dump());
    }
    return found;
  }

  static fs::path first_file() { return fs::path("r/monitor") / names_in("r/monitor").at(0); }
};

TEST_F(MonitoredRun, ExportHasCounterTracksAroundTheKernelsOfACrashedProgram) {
  // After the 22 lines of the headers, each file has had a sample with rates.
  const char* wait_then_run =
      "until [ $(cat r/monitor/* | wc -l) -gt 28 ]; do :; done; exec \"$0\" immediate";
  const Outcome outcome = record({"sh", "-c", wait_then_run, ZE_APP});
  ASSERT_EQ(outcome.status, 128 + SIGKILL) << outcome.err;
  EXPECT_EQ(outcome.err, "");
  auto values = tracks();
  EXPECT_THAT(values, SizeIs(4 * 5));
  EXPECT_THAT(values["plain (0000:03:00.0): frequency"], ElementsAre(R"({"MHz":1200})"));
  EXPECT_THAT(values["plain (0000:03:00.0): power"], ElementsAre(R"({"W":120})"));
  EXPECT_THAT(values["tiled (0000:04:00.0), tile 1: memory"], ElementsAre(R"({"MiB":1024})"));

  std::set<double> sampled;
  std::set<double> launched;
  for (const json& event : events()) {
    if (event.at("ph") == "C") sampled.insert(event.at("ts").get<double>());
    if (event.at("name") == "enqueue") launched.insert(event.at("ts").get<double>());
  }
  ASSERT_THAT(launched, Not(IsEmpty()));
  EXPECT_LT(*sampled.begin(), *launched.begin());
  EXPECT_GT(*sampled.rbegin(), *launched.rbegin());
  EXPECT_THAT(oclze_json({"report", "r"}).at("processes"), SizeIs(1));
}

TEST_F(MonitoredRun, TheProgramSeesNothingOfIt) {
  const Outcome outcome =
      record({"sh", "-c", "echo \"[$ZES_ENABLE_SYSMAN$ZE_FLAT_DEVICE_HIERARCHY]\""});
  EXPECT_EQ(outcome.out, "[]\n");
  EXPECT_EQ(tracks().count("plain (0000:03:00.0): memory"), 1);
}

TEST_F(MonitoredRun, TheProgramRunsWhateverBecomesOfTheSampler) {
  const auto expect_note = [](const char* note) {
    fs::remove_all("r");
    const Outcome outcome = record({"sh", "-c", "exit 7"});
    EXPECT_EQ(outcome.status, 7);
    EXPECT_THAT(outcome.err, HasSubstr(note));
    EXPECT_THAT(split(outcome.err, "\n"), SizeIs(testing::Le(2))) << outcome.err;
  };
  sandbox.set("ZE_STANDIN_REFUSE", "zesEngineGetActivity crash");
  expect_note("--monitor: the driver has crashed");
  sandbox.set("ZE_STANDIN_REFUSE", "zesPowerGetEnergyCounter 70010000");
  expect_note("gives no power (needs permission)");
  remove_devices();
  expect_note("--monitor: no Level Zero device");
}

TEST_F(MonitoredRun, RanksOfAJobShareTheDevicesOut) {
  ASSERT_EQ(run({"mpiexec.mpich", "-n", "2", OCLZE_COMMAND, "run", "-q", "-o", "r", "--monitor",
                 "--", "true"})
                .status,
            0);
  EXPECT_THAT(names_in("r/monitor"), SizeIs(2));
}

TEST_F(MonitoredRun, DamageCostsOnlyItsLinesButANewerVersionIsRefused) {
  ASSERT_EQ(record({"true"}).status, 0);
  const json whole = events();
  const std::string text = read(first_file());
  write(first_file(),
        text + "x\t1\n" + std::string(100'000, '7') + "\n1\tnan\tinf\t-\t-\t-\n123\t1\t2\t3\t4\t5");
  EXPECT_EQ(events(), whole);
  EXPECT_THAT(oclze({"export", "r", "-o", "trace.json"}).err,
              HasSubstr("damaged in 3 of its lines"));

  write(first_file(), text.substr(0, 30));
  EXPECT_THAT(oclze({"export", "r", "-o", "trace.json"}).err, HasSubstr("damaged header"));
  write(first_file(), "oclze-counters\t3\n");
  EXPECT_THAT(oclze({"export", "r", "-o", "trace.json"}).err, HasSubstr("format version 3"));
}

}  // namespace
}  // namespace oclze::test
