#include "base/text.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(Text, PrintableKeepsTextAndDefusesTheRest) {
  EXPECT_EQ(printable("gemm<é, 日本, 🙂>"), "gemm<é, 日本, 🙂>");
  EXPECT_EQ(printable("\x1b[2J\n\x7f"), "\\x1b[2J\\x0a\\x7f");
  EXPECT_EQ(printable("\xc2\x9b"), "\\xc2\\x9b");
  EXPECT_EQ(printable("caf\xe9"), "caf\\xe9");
}

TEST(Text, MalformedUtf8HasNoLength) {
  for (const char* text : {"", "\x80", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xe2\x82",
                           "\xe2\x82x", "\xf4\x90\x80\x80", "\xf5\x80\x80\x80"}) {
    EXPECT_EQ(utf8_length(text), 0U) << printable(text);
  }
  EXPECT_EQ(utf8_length("\xf4\x8f\xbf\xbf"), 4U);
}

}  // namespace
}  // namespace oclze::test
