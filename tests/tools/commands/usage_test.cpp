#include "base/settings.hpp"
#include "tools/commands/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Command, WrongUsageIsExitCode2AndNoData) {
  const std::vector<std::string> mistakes[] = {{},
                                               {"device"},
                                               {"devices", "--nope"},
                                               {"devices", "--api", "cuda"},
                                               {"simulate", "dg2"},
                                               {"devices", "--", "junk"}};
  for (const auto& arguments : mistakes) {
    const Outcome outcome = oclze(arguments);
    EXPECT_EQ(outcome.status, 2) << testing::PrintToString(arguments);
    EXPECT_EQ(outcome.out, "");
    EXPECT_NE(outcome.err, "");
  }
}

TEST_F(Command, TheUsualSlipsAreNamed) {
  EXPECT_THAT(oclze({"reprot", "r"}).err, HasSubstr("oclze has no command 'reprot'"));
  EXPECT_THAT(oclze({"cache", "stat"}).err, HasSubstr("cache has no command 'stat'"));
  EXPECT_THAT(oclze({"run", "./app", "-x"}).err, HasSubstr("put -- before the program './app'"));
  EXPECT_THAT(oclze({"run", "--help"}).out, HasSubstr("oclze run [OPTIONS] -- COMMAND..."));
  EXPECT_THAT(oclze({"export", "r", "-o", "-"}).err, HasSubstr("/dev/stdout"));
  EXPECT_THAT(names_in("."), IsEmpty());
}

TEST_F(Command, OutputThatCannotBeWrittenIsAFailure) {
  const Outcome outcome = run({"sh", "-c", "\"$0\" devices --json >/dev/full", OCLZE_COMMAND});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("No space left"));
}

TEST_F(Command, EverySettingIsInTheHelpAndTheManual) {
  const std::string help = oclze({"--help"}).out;
  const std::string manual = read(OCLZE_SOURCE_DIR "/docs/reference/settings.md");
  for (const Setting& setting : setting::all) {
    EXPECT_THAT(help, HasSubstr(setting.name));
    EXPECT_THAT(
        manual,
        HasSubstr(std::string("| `") + setting.name + "` | " +
                  (setting.fallback.empty() ? "none" : '`' + std::string(setting.fallback) + '`') +
                  " | " + std::string(setting.help) + " |"));
  }
}

TEST_F(Command, SimulatePassesOnArgumentsAndStatus) {
  const Outcome outcome = oclze({"simulate", "dg2", "--", "sh", "-c", "printf '%s|' \"$@\"; exit 7",
                                 "sh", "a b", "--help", "", "[x,y]", "--"});
  EXPECT_EQ(outcome.status, 7);
  EXPECT_EQ(outcome.out, "a b|--help||[x,y]|--|");
  EXPECT_THAT(oclze({"simulate", "dg2", "--", "./absent"}).err, HasSubstr("cannot run ./absent"));
}

}  // namespace
}  // namespace oclze::test
