#include "report/output_file.hpp"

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

}  // namespace
}  // namespace oclze::test
