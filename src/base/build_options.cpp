#include "base/build_options.hpp"

#include <algorithm>

#include "base/source_lines.hpp"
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

std::size_t word_length(std::string_view text) {
  char open_quote = '\0';
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (open_quote == '\0' && trim(text.substr(i, 1)).empty()) return i;
    if (text[i] == '\\') {
      ++i;
    } else if (open_quote != '\0') {
      if (text[i] == open_quote) open_quote = '\0';
    } else if (text[i] == '"' || text[i] == '\'') {
      open_quote = text[i];
    }
  }
  return text.size();
}

/// Gives "" for any option but -D.
std::string_view macro_of(std::string_view option) {
  if (!option.starts_with("-D")) return {};
  const std::string_view definition = trim(option.substr(2));
  return leading_identifier(definition.substr(definition.starts_with('"') ? 1 : 0));
}

}  // namespace

std::vector<std::string> split_options(std::string_view options) {
  std::vector<std::string> pieces;
  for (options = trim(options); !options.empty();) {
    const std::string_view word = options.substr(0, word_length(options));
    options = trim(options.substr(word.size()));
    if (pieces.empty() || word.starts_with('-')) {
      pieces.emplace_back(word);
    } else {
      pieces.back().append(" ").append(word);
    }
  }
  return pieces;
}

std::string with_options(std::string_view options, std::string_view added) {
  const auto later = split_options(added);
  auto pieces = split_options(options);
  std::erase_if(pieces, [&](const std::string& piece) {
    return !macro_of(piece).empty() && std::ranges::count(later, macro_of(piece), macro_of) > 0;
  });
  pieces.insert(pieces.end(), later.begin(), later.end());
  return join(pieces, " ");
}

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
