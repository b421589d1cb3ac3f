#include <sstream>

#include "tools/commands/fixture.hpp"

namespace oclze::test {
namespace {

class Threads : public Command {
 protected:
  Threads() { sandbox.set("OCL_ICD_VENDORS", "pocl.icd"); }
};

TEST_F(Threads, CsvHasARowAThreadAndTheSpanFitsTheEvent) {
  const json summary =
      oclze_json({"threads", "--groups", "12", "--work", "100000", "--csv", "t.csv"});
  EXPECT_EQ(summary.at("threads"), 12);
  const double span_ns =
      summary.at("span_ticks").get<double>() * summary.at("tick_ns").get<double>();
  EXPECT_THAT(span_ns, AllOf(testing::Gt(100'000),
                             testing::Lt(1.01 * summary.at("event_ns").get<double>())));

  std::istringstream csv(read("t.csv"));
  std::string line;
  std::getline(csv, line);
  EXPECT_EQ(line,
            "dispatch,group,thread,core,unit,slot,start,end,unit_start,unit_end,raw_start,raw_end");
  int rows = 0;
  for (; std::getline(csv, line); ++rows) {
    const std::string index = std::to_string(rows) + ',';
    EXPECT_THAT(line,
                testing::MatchesRegex(std::string(index).append(index).append("0(,[0-9]+){9}")));
  }
  EXPECT_EQ(rows, 12);
}

TEST_F(Threads, TheUnevenExampleShowsItsImbalance) {
  const Outcome outcome = run({OCL_THREADS});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const std::string before = "the longest thread ";
  ASSERT_THAT(outcome.out, HasSubstr(before));
  EXPECT_GT(std::stod(outcome.out.substr(outcome.out.find(before) + before.size())), 4);
}

TEST_F(Threads, RefusesWhatItCannotRun) {
  const std::map<std::vector<std::string>, std::pair<int, std::string>> refusals{
      {{"--groups", "0"}, {2, "from 1 to 4194304"}},
      {{"--work", "1e6"}, {2, "not '1e6'"}},
      {{"--threads-per-group", "100000"}, {1, "has at most"}},
      {{"--device", "5"}, {2, "no OpenCL device 5"}},
      {{"--csv", "absent/t.csv"}, {1, "cannot write absent/t.csv"}},
      {{"--csv", "--json"}, {2, "--csv takes a path"}},
      {{"--asm"}, {1, "gives no ISA"}},
      {{"--simulate", "tgllp"}, {2, "only --asm makes sense"}}};
  for (const auto& [options, expected] : refusals) {
    std::vector<std::string> arguments = options;
    arguments.insert(arguments.begin(), "threads");
    const Outcome outcome = oclze(arguments);
    EXPECT_EQ(outcome.status, expected.first) << options[0];
    EXPECT_THAT(outcome.err, HasSubstr(expected.second));
  }
}

TEST_F(Threads, OnIntelGpusTheProbeReadsTheClockAroundItsWorkAndEveryId) {
  // The bits of sr0 for the slice, the dual subslice, the subslice, the EU and the thread. On pvc,
  // newer drivers count the subslice's bit to the EU.
  const std::map<std::string, std::vector<std::string>> masks{
      {"tgllp", {"0x7000", "0xE00", "0x100", "0xF0", "0x7"}},
      {"dg2", {"0x3800", "0x600", "0x100", "0xF0", "0x7"}},
      {"pvc", {"0x7000", "0xE00", "0x1?F0", "0x7"}}};
  for (const auto& [gpu, ids] : masks) {
    const Outcome outcome = oclze({"threads", "--asm", "--simulate", gpu});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::ContainsRegex("tm0\\.0.* mad .*tm0\\.0")) << gpu;
    for (const std::string& mask : ids)
      EXPECT_THAT(outcome.out, testing::ContainsRegex("sr0\\.0[^ ]* +" + mask + ':')) << gpu;
  }
}

}  // namespace
}  // namespace oclze::test
