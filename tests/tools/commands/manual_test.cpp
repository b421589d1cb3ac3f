#include <sstream>

#include "tools/commands/fixture.hpp"

namespace oclze::test {
namespace {

class Manual : public Command {
 protected:
  /// What bash offers for the last of these words.
  static std::string completions(const std::string& words) {
    write("oclze.bash", oclze({"--print-completion"}).out);
    const std::string script =
        "source oclze.bash; COMP_WORDS=(oclze " + words +
        "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _oclze; echo -n ${COMPREPLY[*]}";
    const Outcome outcome = run({"bash", "-c", script});
    return outcome.out + outcome.err;
  }
};

TEST_F(Manual, BashCompletesSubcommandsFlagsAndValues) {
  EXPECT_EQ(completions("re"), "resume report replay");
  EXPECT_EQ(completions("cache c"), "clear");
  EXPECT_EQ(completions("report r --by"), "--by-shape --by-tile");
  EXPECT_EQ(completions("devices --api l"), "level-zero");
  EXPECT_EQ(completions("run --simulate p"), "pvc ptl");
  EXPECT_EQ(completions("simulate t"), "tgllp");
  EXPECT_THAT(completions("run -- mkfif"), HasSubstr("mkfifo"));
  for (const char* wants_a_file : {"report ''", "run -o ''", "run -- app --d"})
    EXPECT_EQ(completions(wants_a_file), "");
}

TEST_F(Manual, EveryFlagIsInTheManPageAndTheDocs) {
  std::string docs;
  for (const auto& entry : fs::recursive_directory_iterator(OCLZE_SOURCE_DIR "/docs")) {
    if (entry.is_regular_file()) docs += read(entry.path());
  }
  std::string page = oclze({"--print-man-page"}).out;
  std::erase(page, '\\');
  std::istringstream subcommands(completions("''"));
  std::size_t checked = 0;
  for (std::string subcommand; subcommands >> subcommand;) {
    EXPECT_THAT(page, HasSubstr(".SS \"oclze " + subcommand));
    std::istringstream flags(completions(subcommand + " --"));
    for (std::string flag; flags >> flag; ++checked) {
      EXPECT_NE(page.find(flag == "--help" ? "--help." : flag), std::string::npos) << flag;
      EXPECT_NE(docs.find(flag), std::string::npos) << subcommand << ' ' << flag;
    }
  }
  EXPECT_GT(checked, 50);
}

}  // namespace
}  // namespace oclze::test
