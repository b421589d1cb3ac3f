#include "tools/commands/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Command, CacheStatsCountsWhatAProgramStoredAndClearRemovesOnlyThat) {
  sandbox.set("OCLZE_CACHE_DIR", "my caché");
  sandbox.set("OCLZE_CACHE_MAX_SIZE", "2 MiB");
  EXPECT_EQ(oclze_json({"cache", "stats"}), (json{{"version", 1},
                                                  {"enabled", false},
                                                  {"directory", fs::absolute("my caché")},
                                                  {"entries", 0},
                                                  {"bytes", 0},
                                                  {"max_bytes", 2 << 20}}));
  EXPECT_EQ(oclze({"cache", "clear"}).status, 0);
  EXPECT_THAT(names_in("."), IsEmpty());

  sandbox.set("OCLZE_CACHE", "1");
  ASSERT_EQ(oclze({"simulate", "tgllp", "--", ZE_LAUNCH}).status, 0);
  EXPECT_EQ(oclze_json({"cache", "stats"})["bytes"], fs::file_size(only_entry("my caché")));
  EXPECT_THAT(oclze({"cache", "stats"}).out, testing::ContainsRegex("Programs +1\n"));

  write("my caché/notes.txt", "");
  EXPECT_THAT(oclze({"cache", "clear"}).err, HasSubstr("removed 1 program ("));
  EXPECT_THAT(names_in("my caché"), ElementsAre("notes.txt"));
}

TEST_F(Command, CacheNeedsAnActionAndAFolderOfTheUsersOwn) {
  EXPECT_EQ(oclze({"cache"}).status, 2);
  EXPECT_EQ(oclze({"cache", "clear", "--json"}).status, 2);
  fs::permissions(".", fs::perms::all);
  sandbox.set("OCLZE_CACHE_DIR", ".");
  const Outcome outcome = oclze({"cache", "stats"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("other users"));
}

}  // namespace
}  // namespace oclze::test
