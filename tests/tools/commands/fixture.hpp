#pragma once

#include <nlohmann/json.hpp>

#include "support/process.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {

using nlohmann::json;

/// Runs the built command, as a user would.
class Command : public testing::Test {
 protected:
  static Outcome oclze(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), OCLZE_COMMAND);
    return run(std::move(arguments));
  }

  static json oclze_json(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const Outcome outcome = oclze(std::move(arguments));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json::parse(outcome.out);
  }

  void use_ocl_standin(const char* platforms) {
    sandbox.set("OCL_ICD_VENDORS", OCL_STANDIN_PATH);
    sandbox.set("OCL_STANDIN_PLATFORMS", platforms);
  }

  /// Puts a file that cannot be loaded first in the search path.
  void break_loader(const char* name) {
    write(fs::path("broken") / name, "");
    sandbox.set("LD_LIBRARY_PATH", sandbox.folder() / "broken");
  }

  Sandbox sandbox;
};

}  // namespace oclze::test
