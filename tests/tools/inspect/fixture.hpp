#pragma once

#include "tools/commands/fixture.hpp"

namespace oclze::test {

inline const std::string needs = OCLZE_SOURCE_DIR "/tests/tools/inspect/needs.cl";

class Inspect : public Command {
 protected:
  /// Records a program that builds needs.cl and launches "lean", on a simulated GPU.
  static void record(const std::string& folder, const std::string& gpu,
                     const std::string& options = "") {
    const Outcome outcome = oclze({"run", "-q", "-o", folder, "--dump", "--simulate", gpu, "--",
                                   OCL_APP, "build", read(needs), options});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  static std::map<std::string, json> kernels(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "inspect");
    std::map<std::string, json> by_name;
    const json document = oclze_json(arguments);
    for (const json& kernel : document.at("kernels")) by_name[kernel.at("name")] = kernel;
    return by_name;
  }

  /// Sums the counts of a static mix whose entries have these values.
  static int count_in(const json& mix, const json& wanted) {
    int count = 0;
    for (json entry : mix) {
      const json before = entry;
      entry.update(wanted);
      count += entry == before ? entry["count"].get<int>() : 0;
    }
    return count;
  }

  static std::string refusal(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "inspect");
    const Outcome outcome = oclze(arguments);
    EXPECT_EQ(outcome.status, 1) << outcome.out;
    return outcome.err;
  }

  static void ocloc(const std::string& output, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"ocloc", "compile", "-q", "-file", needs, "-output",
                                         output, "-output_no_suffix"});
    ASSERT_EQ(run(arguments).status, 0);
  }
};

}  // namespace oclze::test
