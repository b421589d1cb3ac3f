#include "report/output_file.hpp"

#include <cstdio>

#include "support/process.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

TEST(OutputFile, AnOlderFileIsReplacedOnlyByAWholeOneAndALinkStays) {
  const Sandbox sandbox;
  fs::create_symlink("runs/page", "latest");
  for (const char* name : {"runs/page", "latest"}) {
    write("runs/page", "old");
    report::OutputFile(name).stream() << "abandoned" << std::flush;
    EXPECT_EQ(read("runs/page"), "old") << name;

    report::OutputFile file(name);
    file.stream() << "new";
    must(file.finish());
    EXPECT_EQ(read("runs/page"), "new") << name;
  }
  EXPECT_TRUE(fs::is_symlink("latest"));
  EXPECT_THAT(names_in("runs"), ElementsAre("page"));
}

TEST(OutputFile, AFileBehindStdoutIsWrittenToAndNotReplaced) {
  const Sandbox sandbox;
  fs::create_symlink("/dev/stdout", "link");
  for (const char* name : {"/dev/stdout", "link"}) {
    const Outcome outcome = run_forked([&] {
      if (std::freopen("log", "a", stdout) == nullptr) return 1;
      report::OutputFile file(name);
      file.stream() << "page ";
      must(file.finish());
      std::fputs("after", stdout);
      return std::fflush(stdout);
    });
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(read("log"), "page after") << name;
  }
}

}  // namespace
}  // namespace oclze::test
