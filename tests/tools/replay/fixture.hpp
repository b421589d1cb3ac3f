#pragma once

#include "support/text.hpp"
#include "tools/run/fixture.hpp"

namespace oclze::test {

class Replay : public Run {
 protected:
  static constexpr const char* doubling = R"(
      kernel void k(global float* out, global const float* in, int size) {
        int i = get_global_id(1) * size + get_global_id(0);
        out[i] = 2 * in[i];
      })";

  static Outcome capture(const std::vector<std::string>& program,
                         const std::string& request = "*") {
    return record(program, {"-q", "--capture", request});
  }

  /// Captures the second launch, whose output already holds the result.
  static void capture_kernel(const std::string& source, const std::string& size = "16",
                             const std::string& local = "4") {
    write("k.cl", source);
    EXPECT_EQ(capture({OCL_KERNEL_APP, "k.cl", size, local}, "*@2").status, 0);
  }

  /// Replays the one capture in "r". Its exit code is under "status".
  static json replay(std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"replay", "r", "--json"});
    const Outcome outcome = oclze(options);
    EXPECT_THAT(outcome.out, HasSubstr("launches")) << outcome.err;
    const json launches = json::parse(outcome.out).at("launches");
    EXPECT_THAT(launches, SizeIs(1));
    json launch = launches.at(0);
    launch["status"] = outcome.status;
    return launch;
  }

  /// Gives the verdict and the exit code, as "identical 0".
  static std::string verdict_of(const json& launch) {
    return launch.at("verdict").get<std::string>() + ' ' + launch.at("status").dump();
  }

  static fs::path captured_folder() {
    return report().at("captures").at(0).at("folder").get<std::string>();
  }
  static json manifest() { return json::parse(read(captured_folder() / "manifest.json")); }

  /// Emits the capture, builds that program as strict C99, and gives its run.
  static Outcome run_emitted() {
    fs::remove_all("e");
    oclze({"replay", "r", "--emit", "e"});
    const Outcome made = run({"make", "-C", "e", std::string("CC=") + C_COMPILER,
                              "CFLAGS=-std=c99 -Wall -Wextra -Werror"});
    EXPECT_EQ(made.status, 0) << made.err;
    return run({"e/replay"});
  }

  /// Gives each change of the report as its count, followed by any reason.
  static std::vector<std::string> changes() {
    std::vector<std::string> all;
    const json document = report();
    for (const json& change : document.at("changes")) {
      const json& reason = change["failure"].is_null() ? change["left_out"] : change["failure"];
      all.push_back(change["applied"].dump() +
                    (reason.is_null() ? "" : ' ' + reason.get<std::string>()));
    }
    return all;
  }

  static void write_tuning(const json& entries) {
    write("t.json", json{{"entries", entries}}.dump());
  }

  void use_intel_cpu() { sandbox.set("OCL_ICD_VENDORS", std::getenv("INTEL_CPU_VENDORS")); }
};

}  // namespace oclze::test
