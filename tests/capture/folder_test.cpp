#include "capture/folder.hpp"

#include "base/includes.hpp"
#include "capture/manifest.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

TEST(CaptureFolder, NamesStayTextAndNoHeaderLandsOutside) {
  const Sandbox sandbox;
  fs::create_directory("r");
  capture::Launch launch{.kernel = "../\"k\"\n"};
  launch.program.units.push_back(
      {InputKind::source,
       {"source"},
       "-DX=\"a b\"",
       {{"../../../up.h", {"up"}}, {"/root.h", {"root"}}, {"a/b.h", {"b"}}}});
  const auto writer =
      must(capture::Writer::create("r", launch, [](std::uint64_t) { return true; }));
  must(writer.describe(launch));

  const fs::path folder = only_entry("r/captures");
  EXPECT_THAT(names_in(folder), ElementsAre("header-0-0.h", "header-0-1.h", "include",
                                            "manifest.json", "program.cl"));
  capture::Launch read_back = must(capture::read_launch(folder));
  must(capture::load_files(folder, read_back));
  EXPECT_EQ(read_back.kernel, launch.kernel);
  EXPECT_EQ(read_back.program.units.at(0).headers.at(0).text.bytes, "up");
  EXPECT_EQ(capture::write_manifest(read_back), capture::write_manifest(launch));
}

TEST(CaptureFolder, HeadersAreNamedSoThatOneFolderFindsThemAll) {
  const Sandbox sandbox;
  write("one/deep/a.h", "#include \"b.h\"\n#include \"../c.h\"\n");
  write("one/deep/b.h", "");
  write("one/c.h", "");
  write("two/b.h", "");
  std::vector<std::string> names;
  for (const IncludedFile& header :
       gather_includes("#include <deep/a.h>\n#include <b.h>", "-I one -I two"))
    names.push_back(header.name);
  EXPECT_THAT(names, ElementsAre("deep/a.h", "deep/b.h", "c.h", "b.h"));
}

}  // namespace
}  // namespace oclze::test
