#include "recipe/memory_headers.hpp"

#include <random>

#include <fmt/core.h>

#include "base/text.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

using HeaderFiles = std::vector<std::pair<std::string, std::string>>;

Result<std::string> expanded(std::string_view source, const HeaderFiles& files,
                             std::string_view options = {}) {
  SourceHeaders headers;
  for (const auto& [name, text] : files) headers.push_back({name, text});
  return with_headers(source, headers, options);
}

/// Gives the words that the C preprocessor makes of a file in the working folder.
std::vector<std::string> preprocessed(const char* file, const std::string& option) {
  const Outcome outcome = run({"cpp", "-P", "-w", "-nostdinc", "-I.", option, file});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return split(outcome.out, " \n");
}

/// The witness is the preprocessor itself, with the same headers on disk.
void expect_as_on_disk(const std::string& source, const HeaderFiles& files,
                       const std::string& option = "-DUNUSED") {
  const Sandbox sandbox;
  write("expanded.c", must(expanded(source, files, option)));
  const auto from_memory = preprocessed("expanded.c", option);
  write("main.c", source);
  for (const auto& [name, text] : files) write(name, text);
  EXPECT_EQ(from_memory, preprocessed("main.c", option)) << read("expanded.c");
  EXPECT_THAT(from_memory, Not(IsEmpty()));
}

/// Gives random lines that name `owner`, with conditions, and with includes of headers below
/// `limit`.
std::string random_lines(std::mt19937& random, const std::string& owner, unsigned limit,
                         int depth = 0) {
  std::string text;
  for (auto count = 1 + random() % 4; count > 0; --count) {
    const auto choice = random() % (depth < 2 ? 6 : 4);
    const auto more = [&] { return random_lines(random, owner, limit, depth + 1); };
    if (choice < 3 && limit > 0) text += fmt::format("#include \"{}.h\"\n", random() % limit);
    if (choice == 3) text += "/* two\nlines */ con\\\ntinued\n";
    if (choice > 3) {
      text += fmt::format("#if {}\n{}", random() % 2, more());
      text += choice == 4 ? "#endif\n" : "#else\n" + more() + "#endif\n";
    }
    text += owner + " __LINE__\n";
  }
  return text;
}

TEST(MemoryHeaders, RandomOnesAreReadAsFromDisk) {
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    HeaderFiles files;
    for (unsigned i = 0; i < 5; ++i) {
      const std::string lines = random_lines(random, fmt::format("in{}", i), i);
      const std::string forms[] = {lines, "#pragma once\n" + lines,
                                   fmt::format("#ifndef G{0}\n#define G{0}\n{1}#endif", i, lines)};
      files.emplace_back(fmt::format("{}.h", i), forms[random() % 3]);
    }
    expect_as_on_disk(random_lines(random, "main", 5), files, round % 2 != 0 ? "-DG3" : "-DUNUSED");
  }
}

TEST(MemoryHeaders, SoAreUnusualOnes) {
  const std::string guarded =
      "// A licence.\n#if !defined(A)\n#define A\n#include \"b.h\"\na\n#endif";
  expect_as_on_disk("#include <a.h>\n#include <b.h>",
                    {{"a.h", guarded}, {"b.h", "#pragma once\n#include \"a.h\"\nb"}});
  expect_as_on_disk("#include <a.h>\n#undef A\n#include <a.h>",
                    {{"a.h", guarded}, {"b.h", "#pragma once\n#include \"a.h\"\nb"}});
  expect_as_on_disk("#include \"d/a.h\"",
                    {{"d/a.h", "#include \"b.h\"\n#include <b.h>\n#include \"../b.h\""},
                     {"d/b.h", "beside"},
                     {"b.h", "top"}});
  expect_as_on_disk("\xEF\xBB\xBF # /**/ include \\\r\n\"a.h\" // why\r\n__LINE__ X\r\n",
                    {{"a.h", "\xEF\xBB\xBF#define X x\r\n__LINE__ // no ending"}});
  expect_as_on_disk("/*\n#include \"a.h\"\n*/ \"/*\"\n#include \"a.h\"", {{"a.h", "a"}});
  expect_as_on_disk("#if __has_include(\"a.h\") && !__has_include(<b.h>)\nyes __LINE__\n#endif",
                    {{"a.h", ""}});
  expect_as_on_disk("#line 40 \"gemm.cl\"\n#include \"a.h\"\n__FILE__ __LINE__", {{"a.h", "a"}});
}

TEST(MemoryHeaders, WhatOnlyLooksLikeAGuardDropsNothing) {
  const std::string twice = "#include <a.h>\n#include <a.h>\nend";
  expect_as_on_disk("#include <a.h>\n#include <c.h>",
                    {{"a.h", "#ifndef __GNUC__\n#define __GNUC__ 4\n#include <c.h>\n#endif"},
                     {"c.h", "#pragma once\nc"}});
  expect_as_on_disk(twice, {{"a.h", "_Pragma(\"once\")\na"}});
  expect_as_on_disk(twice, {{"a.h", "#ifdef _MSC_VER\n#pragma once\n#endif\na"}});
  expect_as_on_disk(
      "#pragma push_macro(\"A\")\n#include <a.h>\n#pragma pop_macro(\"A\")\n#include <a.h>",
      {{"a.h", "#ifndef A\n#define A\na\n#endif"}});
  expect_as_on_disk("#include <all.h>", {{"all.h", "#include <a.h>\nall"},
                                         {"a.h", "#pragma once\n#include <all.h>\na"}});
  expect_as_on_disk("#if 0\n#line 500\n#include <open.h>\n#endif\n#include <d//a.h>\n__LINE__",
                    {{"d/a.h", "a"}, {"open.h", "#if 1"}});
  EXPECT_THAT(must(expanded("#include <a.h>", {{"a.h", "#warning see kernels/*.cl\nbody"}})),
              HasSubstr("body"));
}

TEST(MemoryHeaders, GuardedOnesThatAllIncludeEachOtherArePutOnce) {
  HeaderFiles files;
  std::string includes;
  for (int i = 0; i < 100; ++i) {
    files.emplace_back(fmt::format("{}.h", i),
                       fmt::format("#ifndef G{0}_\n#define G{0}_\n{1}body\n#endif\n", i, includes));
    includes += fmt::format("#include \"{}.h\"\n", i);
  }
  EXPECT_EQ(std::ranges::count(split(must(expanded("#include <99.h>", files)), "\n"), "body"), 100);
}

TEST(MemoryHeaders, WhatWouldChangeTheSourcesMeaningIsRefused) {
  const auto refusal = [](const HeaderFiles& files) {
    return must_fail(expanded("", files)).message;
  };
  for (const char* open : {"/* open", "#if 1", "#endif\n#if 1", "#else"})
    EXPECT_THAT(must(expanded("#include <a.h>", {{"a.h", open}})),
                HasSubstr("#error \"a.h\" has an unmatched"));
  for (const char* question : {"#define HAS(x) __has_include(x)\n#if HAS(\"a.h\")\n#endif",
                               "#define A <a.h>\n#if __has_include(A)\n#endif"})
    EXPECT_THAT(must_fail(expanded(question, {{"a.h", ""}})).message, HasSubstr("through a macro"));
  EXPECT_THAT(refusal({{"a.h", "// What?\?/\nint a;"}}), HasSubstr("a trigraph"));
  EXPECT_EQ(refusal({{"a.h", "1"}, {"./a.h", "2"}}), "two headers are named 'a.h'");
  EXPECT_EQ(refusal({{"a\"\n.h", ""}}), "'a\"\\x0a.h' is no header's name");
  EXPECT_THAT(refusal({{"a.h", std::string("a\0b\0", 4)}}), HasSubstr("UTF-16"));
}

TEST(MemoryHeaders, ALogThatIgnoresLineDirectivesGetsItsPlacesBack) {
  const std::string source = must(expanded("one\n#include \"a.h\"\nthree\n", {{"a.h", "\ntwo\n"}}));
  const auto place_of = [&](const char* word) {
    const auto line = std::ranges::count(source.substr(0, source.find(word)), '\n') + 1;
    return fmt::format("<kernel>:{}:7: {}\n", line, word);
  };
  EXPECT_EQ(with_header_places(place_of("two") + place_of("three"), source),
            "a.h:2:7: two\n<source>:3:7: three\n");
  EXPECT_EQ(with_header_places("<kernel>:2:7: two", "one\ntwo"), "<kernel>:2:7: two");
}

}  // namespace
}  // namespace oclze::test
