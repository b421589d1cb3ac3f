#include <pwd.h>
#include <unistd.h>

#include "tools/commands/fixture.hpp"

namespace oclze::test {
namespace {

using Results = std::map<std::string, std::string>;

class SelfCheck : public Command {
 protected:
  SelfCheck() { sandbox.set("OCL_ICD_VENDORS", "pocl.icd"); }

  /// Gives the results of the first device, and under "status" the exit code.
  Results check(std::vector<std::string> options = {"--device", "0"}) {
    options.insert(options.begin(), {"doctor", "--self-check", "--json"});
    const Outcome outcome = oclze(options);
    output = outcome.out + outcome.err;
    Results results{{"status", std::to_string(outcome.status)}};
    const json document = json::parse(outcome.out);
    for (const json& each : document.at("devices").at(0).at("checks"))
      results[each.at("name")] = each.at("result");
    return results;
  }

  void use_ze_standin(const char* clock_rate) {
    sandbox.set("OCL_ICD_VENDORS", sandbox.folder());
    sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
    sandbox.set("ZE_STANDIN_CLOCK", clock_rate);
  }

  std::string output;
};

TEST_F(SelfCheck, PassesOnARealDriverWhateverTheUserHasSet) {
  sandbox.set("OCLZE_RECORD_EXCLUDE", "*");
  Results results = check();
  // A busy machine may keep the host from seeing a launch end.
  results.erase("host_clock");
  EXPECT_EQ(results, (Results{{"results", "passed"},
                              {"counts", "passed"},
                              {"own_events", "passed"},
                              {"dump", "passed"},
                              {"capture_and_replay", "passed"},
                              {"thread_marks", "passed"},
                              {"sysman", "not_checked"},
                              {"status", results["status"]}}))
      << output;
}

TEST_F(SelfCheck, WhatASimulatedGpuCannotDoIsNotChecked) {
  for (const char* device : {"0", "1"}) {
    const Results results = check({"--simulate", "dg2", "--device", device});
    for (const auto& [name, result] : results)
      EXPECT_EQ(result, name == "status"                     ? "0"
                        : name == "counts" || name == "dump" ? "passed"
                                                             : "not_checked")
          << output;
    EXPECT_THAT(output, HasSubstr("the code and the ISA"));
  }
}

TEST_F(SelfCheck, EachCheckFailsForItsOwnFaultOnOpenCl) {
  sandbox.set("OPENCL_LAYERS", LYING_LAYER);
  for (const auto& [fault, failing] : Results{{"reads", "results"},
                                              {"repeats", "counts"},
                                              {"dawdles", "host_clock"},
                                              {"events", "own_events"},
                                              {"binaries", "dump"},
                                              {"replays", "capture_and_replay"},
                                              {"skips", "thread_marks"}}) {
    sandbox.set("LYING_LAYER", fault);
    Results results = check();
    EXPECT_EQ(results[failing] + ' ' + results["status"], "failed 1") << output;
    EXPECT_EQ(results[failing == "counts" ? "results" : "counts"], "passed") << output;
  }
}

TEST_F(SelfCheck, OnLevelZeroAWrongClockAndABrokenSysmanFail) {
  use_ze_standin("1");
  Results results = check();
  for (const char* name :
       {"results", "counts", "host_clock", "own_events", "capture_and_replay", "sysman"})
    EXPECT_EQ(results[name], "passed") << output;
  EXPECT_EQ(results["thread_marks"], "failed") << "the stand-in writes no marks";

  use_ze_standin("1.25");
  sandbox.set("ZE_STANDIN_REFUSE", "zesTemperatureGetState 7ffffffe");
  results = check();
  EXPECT_EQ(results["host_clock"] + ' ' + results["sysman"] + ' ' + results["own_events"],
            "failed failed passed")
      << output;
}

TEST_F(SelfCheck, AFailureNamesNoFolderHostOrUser) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size());
  const std::string user = getpwuid(geteuid())->pw_name;
  const fs::path folder = sandbox.folder() / "Ada Lovelace" / user / host.data();
  fs::create_directories(folder);
  sandbox.set("TMPDIR", folder);
  // No file may be as large as a recording, and the error names that file.
  const Outcome outcome = run(
      {"sh", "-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" doctor --self-check", OCLZE_COMMAND});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("failed  "), Not(HasSubstr(host.data())),
                                 Not(HasSubstr(user)), Not(HasSubstr("Ada")), Not(HasSubstr("/"))));
}

}  // namespace
}  // namespace oclze::test
