#pragma once

#include "base/text.hpp"
#include "tools/commands/fixture.hpp"

namespace oclze::test {

/// Runs the command on the stand-in driver.
class Monitored : public Command {
 protected:
  Monitored() {
    sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
    sandbox.set("ZES_ENABLE_SYSMAN", std::nullopt);
  }

  /// Intel's real driver, on which every Sysman call fails.
  Outcome simulated(std::vector<std::string> arguments) {
    sandbox.set("ZE_ENABLE_ALT_DRIVERS", std::nullopt);
    arguments.insert(arguments.end(), {"--simulate", "dg2"});
    return oclze(std::move(arguments));
  }

  void remove_devices() { sandbox.set("ZE_ENABLE_ALT_DRIVERS", "/no/such/driver.so"); }
};

}  // namespace oclze::test
