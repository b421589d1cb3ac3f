#include <fmt/core.h>

#include "names/demangle.hpp"
#include "names/shorten.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

/// Gives the mangled name of Wrap<Wrap<...<inner>...>>.
std::string nested(int depth, const std::string& inner) {
  std::string name = "_ZTS";
  for (int i = 0; i < depth; ++i) name += "4WrapI";
  return name + std::to_string(inner.size()) + inner +
         std::string(static_cast<std::size_t>(depth), 'E');
}

TEST(Names, OfThousandsOfCharactersAreDemangledAndMatched) {
  const std::string name = nested(400, "Functor");
  EXPECT_THAT(demangled(name), AllOf(testing::StartsWith("Wrap<Wrap<"), HasSubstr("<Functor>")));
  EXPECT_TRUE(matches_any({"Wrap<*<Functor>*"}, name));
  EXPECT_FALSE(matches_any({"Wrap<*<Other>*"}, name));
}

TEST(Names, ThatAreTooDeepOrExplodeStayAsTheyAre) {
  const std::string deep = "_ZTS" + std::string(60'000, 'P') + 'i';
  EXPECT_EQ(demangled(deep), deep);
  std::string doubling = "_Z1f1AIiiE";
  for (const char last : std::string("0123456789ABCDEFGHIJKLMNOPQRSTUV"))
    doubling += std::string("S_IS") + last + "_S" + last + "_E";
  EXPECT_EQ(demangled(doubling), doubling);
}

TEST(ShortNames, KeepWhatTellsLongNamesApart) {
  std::set<std::string> symbols{"plain"};
  const std::string filler(300, 'x');
  for (const char* functor : {"Gather", "Scatter"}) {
    for (const char* type : {"float", "double"})
      symbols.insert(fmt::format("For<{0}, {1}, {0}, {2}>", filler, functor, type));
  }
  const ShortNames names(symbols);
  EXPECT_EQ(names.of("plain"), "plain");
  symbols.erase("plain");
  for (const std::string& symbol : symbols) {
    const std::string& text = names.of(symbol);
    EXPECT_LE(text.size(), 130U);
    for (const char* word : {"For<", "Gather", "Scatter", "float", "double"})
      EXPECT_EQ(text.find(word) != std::string::npos, symbol.find(word) != std::string::npos)
          << text;
  }
}

TEST(ShortNames, StayDistinctWhereverTheyDiffer) {
  std::set<std::string> symbols;
  for (std::size_t bits = 0; bits < 64; ++bits) {
    std::string symbol(700, 'x');
    for (std::size_t bit = 0; bit < 6; ++bit)
      symbol[100 * (bit + 1)] = (bits >> bit & 1) != 0 ? '1' : '0';
    symbols.insert(symbol);
  }
  const ShortNames names(symbols);
  std::set<std::string> shown;
  for (const std::string& symbol : symbols) shown.insert(names.of(symbol));
  EXPECT_THAT(shown, SizeIs(64));
}

}  // namespace
}  // namespace oclze::test
