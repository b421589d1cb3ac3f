#include "base/settings.hpp"

#include <oclze/warnings.hpp>

#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

TEST(Settings, NoCountIsTakenForAuto) {
  EXPECT_NE(parse_sample("4294967294"), parse_sample("auto"));
}

TEST(Settings, SwitchesAsPeopleTypeThem) {
  for (const char* on : {"1", "true", "TRUE", "On", "yEs", "2", "-1", "+1", "007", " 1 ", "1\r",
                         "99999999999999999999999"}) {
    EXPECT_EQ(parse_switch(on), true) << on;
  }
  for (const char* off : {"0", "false", "False", "OFF", "no", "00", "-0"}) {
    EXPECT_EQ(parse_switch(off), false) << off;
  }
  for (const char* neither : {"", "-", "enable", "1x", "1.0", "0x1", "o n"}) {
    EXPECT_EQ(parse_switch(neither), std::nullopt) << neither;
  }
}

TEST(Settings, AnEmptyVariableIsNotSet) {
  Sandbox sandbox;
  sandbox.set("OCLZE_DUMP_DIR", " ");
  EXPECT_EQ(read_text(setting::dump_dir), "./oclze-dump");
}

TEST(Settings, ABadSwitchIsOffAndWarnsOnce) {
  Sandbox sandbox;
  const Setting setting{"OCLZE_TEST_SWITCH", "0", ""};
  sandbox.set(setting.name,
              "may\x1b"
              "be");
  std::vector<std::string> warnings;
  set_warning_handler([&](std::string_view message) { warnings.emplace_back(message); });
  EXPECT_EQ(read_switch(setting), false);
  EXPECT_EQ(read_switch(setting), false);
  set_warning_handler({});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("OCLZE_TEST_SWITCH=may\\x1bbe is taken as off")));
}

}  // namespace
}  // namespace oclze::test
