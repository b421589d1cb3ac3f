#include "base/files.hpp"
#include <sys/stat.h>

#include "support/property.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

TEST(Files, IdentifiersAreTheirOwnFileNames) {
  EXPECT_EQ(safe_file_name("gen9_gemm_F32"), "gen9_gemm_F32");
  EXPECT_THAT(safe_file_name("../x"), testing::MatchesRegex("_\\.\\._x-[0-9a-f]{16}"));
}

TEST(Files, AnyNameBecomesOneHarmlessComponentOfItsOwn) {
  EXPECT_PROPERTY([](const std::string& a, const std::string& b, bool long_prefix) {
    const std::string prefix(long_prefix ? 300 : 0, 'k');
    const std::string name = safe_file_name(prefix + a);
    RC_ASSERT(!name.empty() && name.size() <= 120U);
    RC_ASSERT(name[0] != '.' && name[0] != '-');
    RC_ASSERT(testing::Matches(testing::MatchesRegex("[-A-Za-z0-9_.]+"))(name));
    RC_ASSERT((a == b) == (name == safe_file_name(prefix + b)));
  });
}

TEST(Files, PublishingNeverReplaces) {
  const Sandbox sandbox;
  write("file", "old");
  write("folder/file", "old");
  {
    const Staging file(".");
    write(file.path(), "new");
    EXPECT_FALSE(must(file.publish("file")));
    EXPECT_TRUE(must(file.publish("other")));
    const Staging folder(".");
    write(folder.path() / "file", "new");
    EXPECT_FALSE(must(folder.publish("folder")));
  }
  EXPECT_THAT(names_in("."), ElementsAre("file", "folder", "other"));
  EXPECT_EQ(read("file") + read("folder/file") + read("other"), "oldoldnew");
}

TEST(Files, AFailedWriteNamesTheFolderAndNotTheStagingFile) {
  const Sandbox sandbox;
  EXPECT_EQ(must_fail(publish_file("absent/file", std::string_view("x"))).message,
            "cannot write in absent: No such file or directory");
}

TEST(Files, ReadingRefusesWhatIsTooLargeOrNoFile) {
  const Sandbox sandbox;
  write("five", "12345");
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  EXPECT_EQ(must(read_file("five", 5)), "12345");
  EXPECT_THAT(must_fail(read_file("five", 4)).message, HasSubstr("limit of 4 bytes"));
  EXPECT_THAT(must_fail(read_file("pipe", 5)).message, HasSubstr("not a regular file"));
  EXPECT_THAT(must_fail(read_file("none", 5)).message, HasSubstr("none: No such file"));
}

}  // namespace
}  // namespace oclze::test
