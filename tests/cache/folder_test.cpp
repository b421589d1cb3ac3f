#include "cache/folder.hpp"
#include <sys/stat.h>
#include <unistd.h>

#include "cache/sample.hpp"

namespace oclze::test {
namespace {

class CacheFolder : public testing::Test {
 protected:
  static cache::Folder open(const fs::path& path = "c", std::uint64_t max_bytes = 1000) {
    auto folder = must(cache::Folder::at(path, max_bytes));
    must(folder.create());
    return folder;
  }

  static std::string name(char digit) { return sample_key(digit) + ".program"; }

  Sandbox sandbox;
  const std::size_t entry_size = cache::encode("", sample_entry()).size();
};

TEST_F(CacheFolder, IsPrivateWhateverTheUmask) {
  const mode_t previous = umask(0);
  must(open("my cachés/c/").write(sample_key('a'), sample_entry()));
  umask(previous);
  EXPECT_EQ(fs::status("my cachés").permissions(), fs::perms(0700));
  EXPECT_EQ(fs::status("my cachés/c").permissions(), fs::perms(0700));
  EXPECT_EQ(fs::status(only_entry("my cachés/c")).permissions(), fs::perms(0600));
}

TEST_F(CacheFolder, RefusesAPlaceThatIsNotTheUsersAlone) {
  const auto refusal = [](const char* path) {
    return must_fail(cache::Folder::at(path, 1)).message;
  };
  fs::create_directory("c");
  for (const int mode : {0770, 0702, 01777}) {
    fs::permissions("c", fs::perms(mode));
    EXPECT_THAT(refusal("c"), HasSubstr("can be written by other users"));
  }
  fs::permissions("c", fs::perms(0755));
  EXPECT_TRUE(cache::Folder::at("c", 1));

  // Only root can give a folder away; to anyone else, "/" is another's.
  EXPECT_THAT(refusal(chown("c", 65533, 65533) == 0 ? "c" : "/"), HasSubstr("another user"));
  write("file", "");
  EXPECT_THAT(refusal("file"), HasSubstr("is not a folder"));
}

TEST_F(CacheFolder, ReadsOnlyPlainPrivateFilesAndReplacesTheRest) {
  const auto folder = open();
  must(folder.write(sample_key('a'), sample_entry()));
  const fs::path file = only_entry("c");
  fs::permissions(file, fs::perms(0666));
  EXPECT_FALSE(folder.read(sample_key('a')));

  fs::permissions(file, fs::perms(0600));
  fs::rename(file, "elsewhere");
  fs::create_symlink("../elsewhere", file);
  EXPECT_FALSE(folder.read(sample_key('a')));

  fs::remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  EXPECT_FALSE(folder.read(sample_key('a')));
  must(folder.write(sample_key('a'), sample_entry()));
  EXPECT_EQ(folder.read(sample_key('a')), sample_entry());
}

TEST_F(CacheFolder, EvictsWhatWasUsedLongestAgo) {
  const auto folder = open("c", 3 * entry_size);
  for (const char digit : {'a', 'b', 'c'}) must(folder.write(sample_key(digit), sample_entry()));
  EXPECT_TRUE(folder.read(sample_key('a')));
  must(folder.write(sample_key('d'), sample_entry()));
  EXPECT_THAT(names_in("c"), ElementsAre(name('a'), name('c'), name('d')));

  EXPECT_THAT(must_fail(folder.write(sample_key('e'), {Bytes(1000)})).message,
              HasSubstr("over the limit"));
  EXPECT_EQ(folder.usage().bytes, 3 * entry_size);
}

TEST_F(CacheFolder, KeepsANewEntryBesideOnesFromTheFuture) {
  const auto folder = open("c", entry_size);
  must(folder.write(sample_key('a'), sample_entry()));
  fs::last_write_time(only_entry("c"), fs::file_time_type::clock::now() + std::chrono::hours(9));
  must(folder.write(sample_key('b'), sample_entry()));
  EXPECT_THAT(names_in("c"), ElementsAre(name('b')));
}

TEST_F(CacheFolder, SweepsUpAfterWritersLongDeadAndTouchesNothingElse) {
  const auto folder = open("c", entry_size);
  const std::string others[] = {"a.program", sample_key('b') + ".program.bak", "notes.txt"};
  for (const auto& file : {others[0], others[1], others[2], sample_key('c') + ".lock",
                           std::string(".oclze-partial-old")}) {
    write("c/" + file, "x");
    fs::last_write_time("c/" + file, fs::file_time_type::clock::now() - std::chrono::hours(2));
  }
  write("c/.oclze-partial-new", "xy");
  must(folder.write(sample_key('f'), sample_entry()));
  EXPECT_THAT(names_in("c"),
              ElementsAre(".oclze-partial-new", others[0], others[1], name('f'), others[2]));

  const auto removed = must(folder.clear());
  EXPECT_EQ(removed.entries, 1U);
  EXPECT_EQ(removed.bytes, entry_size + 2);
  EXPECT_THAT(names_in("c"), testing::ElementsAreArray(others));
}

}  // namespace
}  // namespace oclze::test
