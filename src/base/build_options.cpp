#include "base/build_options.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace oclze {
namespace {

enum class Escapes { nowhere, outside_quotes, everywhere };

std::vector<std::string> split_words(std::string_view options, std::string_view quotes,
                                     Escapes escapes) {
  std::vector<std::string> words(1);
  char open_quote = '\0';
  for (std::size_t i = 0; i < options.size(); ++i) {
    const char c = options[i];
    const bool quoted = open_quote != '\0';
    const bool may_escape =
        escapes == Escapes::everywhere || (escapes == Escapes::outside_quotes && !quoted);
    if (c == '\\' && may_escape && i + 1 < options.size()) {
      words.back() += options[++i];
    } else if (quoted ? c == open_quote : quotes.find(c) != std::string_view::npos) {
      open_quote = quoted ? '\0' : c;
    } else if (quoted || !trim({&c, 1}).empty()) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

}  // namespace

std::vector<std::vector<std::string>> ways_to_split(std::string_view options) {
  std::vector<std::vector<std::string>> ways;
  for (const Escapes escapes : {Escapes::nowhere, Escapes::outside_quotes, Escapes::everywhere}) {
    for (const std::string_view quotes : {"\"", "\"'", ""}) {
      auto words = split_words(options, quotes, escapes);
      if (std::ranges::find(ways, words) == ways.end()) ways.push_back(std::move(words));
    }
  }
  return ways;
}

}  // namespace oclze
