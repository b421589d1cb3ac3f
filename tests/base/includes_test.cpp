#include "base/includes.hpp"

#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

std::vector<std::string> names_of(const Includes& includes) {
  std::vector<std::string> names;
  names.reserve(includes.files.size());
  for (const auto& file : includes.files) names.push_back(file.name);
  return names;
}

TEST(Includes, FollowsNestedHeadersAndCycles) {
  const Sandbox sandbox;
  write("my héaders/a.h", "#include \"sub/b.h\"\n");
  write("my héaders/sub/b.h", "#include \"../a.h\"\n#include <c.h>\n");
  write("other/c.h", "int c;");
  const auto found =
      find_includes("\xEF\xBB\xBF  #  include \"a.h\" // why\r\n", "-I \"my héaders\"  -Iother");
  EXPECT_TRUE(found.complete);
  EXPECT_THAT(names_of(found), ElementsAre("a.h", "sub/b.h", "c.h"));
  EXPECT_EQ(found.files.back().text, "int c;");
}

TEST(Includes, SeesThroughCommentsAndContinuedLines) {
  const Sandbox sandbox;
  write("n.h", "");
  for (const char* source :
       {"/* a\n b */ #include \"n.h\"", "#/**/include/**/<n.h>", "#inc\\\r\nlude \"n.h\"",
        "char* s = \"\\\"/*\";\n#include \"n.h\"\n/**/", "// it's\n#include \"n.h\""}) {
    EXPECT_THAT(names_of(find_includes(source, "")), ElementsAre("n.h")) << source;
  }
  EXPECT_THAT(find_includes("/*\n#include \"n.h\"\n", "").files, IsEmpty());
}

TEST(Includes, FindsAHeaderThatAMacroNames) {
  const Sandbox sandbox;
  write("a.h", "int a;");
  for (const Includes& found : {find_includes("#define H \"a.h\"\n#include H", ""),
                                find_includes("#include H", "-DN=1 -DH=\"a.h\""),
                                find_includes("#include H", "-D H=<a.h>")}) {
    EXPECT_THAT(found.files, ElementsAre(testing::Field(&IncludedFile::text, "int a;")));
    EXPECT_FALSE(found.complete);
  }
}

TEST(Includes, SaysWhenItCannotAccountForOne) {
  const Sandbox sandbox;
  EXPECT_TRUE(find_includes("// #include \"gone.h\"\nint include;", "").complete);
  EXPECT_FALSE(find_includes("#include HEADER", "-DHEADER=\"a.h\"").complete);
  EXPECT_FALSE(find_includes("#include \"gone.h\"", "").complete);
  EXPECT_FALSE(find_includes("#include \"/dev/zero\"", "").complete);
}

}  // namespace
}  // namespace oclze::test
