#include <climits>
#include <cmath>

#include <oclze/defines.hpp>

#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(Defines, NumbersKeepTheirTypeAndValue) {
  EXPECT_EQ(must(define_options({{"A", 16},
                                 {"B", true},
                                 {"C", UINT64_MAX},
                                 {"D", 1.0F},
                                 {"E", 1e20},
                                 {"F", -INFINITY},
                                 {"G", std::nan("")},
                                 {"A", short{16}},
                                 {"H", INT_MIN},
                                 {"I", 3U},
                                 {"J", 1L}})),
            "-DA=16 -DB=1 -DC=18446744073709551615UL -DD=1.0f -DE=1e+20 -DF=(-INFINITY) "
            "-DG=((double)NAN) -DH=(-2147483647-1) -DI=3U -DJ=1L");
  EXPECT_EQ(must(define_options({})), "");
}

TEST(Defines, TextCannotBecomeAnotherOption) {
  EXPECT_EQ(must(define_options({{"A", "x\n-DB=1"}, {"E", ""}})), "-DA=\"x -DB=1\" -DE=");
  EXPECT_EQ(must(define_options({{"A", StringLiteral{"\" -w"}}})),
            R"(-DA=OCLZE_STRING(\042\040\055w) -DOCLZE_STRING(text)=#text)");
  for (const char* name : {"", "1A", "A -w", "A=1", "F(a b)", "F(a", "F(\")"})
    EXPECT_THAT(must_fail(define_options({{name, 1}})).message, HasSubstr("no macro's name"));
  for (const char* code : {"\" -w", "'", "/*", "a\\", R"("\u00e9")"})
    EXPECT_THAT(must_fail(define_options({{"A", code}})).message, HasSubstr("the value of A"));
  EXPECT_EQ(must_fail(define_options({{"A", 1}, {"A", 2}})).message, "A is given two values");
}

}  // namespace
}  // namespace oclze::test
