#include "names/shorten.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <vector>

#include "base/hash.hpp"
#include "names/demangle.hpp"

namespace oclze {
namespace {

constexpr std::size_t longest_whole = 120;
constexpr std::size_t window = 40;

/// Gives the start of the word at this position, unless that is far back.
std::size_t start_of_word(std::string_view name, std::size_t position) {
  const auto is_in_word = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
  };
  const std::size_t earliest = position - std::min(position, window * 3 / 4);
  while (position > earliest && is_in_word(name[position - 1])) --position;
  return position;
}

/// Keeps a window of the name at each of the ascending positions, with dots for the rest.
std::string excerpt(std::string_view name, std::span<const std::size_t> positions) {
  const auto at_character = [&](std::size_t position) {
    while (position < name.size() && (name[position] & 0xC0) == 0x80) ++position;
    return std::min(position, name.size());
  };
  std::string text;
  std::size_t shown = 0;
  for (const std::size_t position : positions) {
    const std::size_t start = at_character(start_of_word(name, position));
    const std::size_t end = at_character(start + window);
    if (start > shown) text += "...";
    shown = std::max(shown, start);
    text += name.substr(shown, std::max(end, shown) - shown);
    shown = std::max(end, shown);
  }
  return shown < name.size() ? text + "..." : text;
}

/// `shared[i]` is the length that the sorted names `i - 1` and `i` have in common. Gives the first
/// and the last position past the head at which name `index` parts from a near one.
std::vector<std::size_t> partings(std::span<const std::size_t> shared, std::size_t index) {
  constexpr std::size_t most_neighbours = 64;
  std::vector<std::size_t> found;
  for (const int step : {-1, 1}) {
    std::size_t common = SIZE_MAX;
    std::size_t at = step < 0 ? index : index + 1;
    for (std::size_t seen = 0; seen < most_neighbours && shared[at] >= window; ++seen) {
      common = std::min(common, shared[at]);
      found.push_back(common);
      at = step < 0 ? at - 1 : at + 1;
    }
  }
  if (found.empty()) return found;
  const auto [first, last] = std::ranges::minmax(found);
  return {first, last};
}

}  // namespace

ShortNames::ShortNames(const std::set<std::string>& symbols) {
  std::vector<std::pair<std::string, std::string>> sorted;
  sorted.reserve(symbols.size());
  for (const std::string& symbol : symbols) sorted.emplace_back(demangled(symbol), symbol);
  std::ranges::sort(sorted);
  std::vector<std::size_t> shared(sorted.size() + 1);
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    const std::string& name = sorted[i].first;
    shared[i] = static_cast<std::size_t>(std::ranges::mismatch(name, sorted[i - 1].first).in1 -
                                         name.begin());
  }

  std::map<std::string, std::size_t> uses;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const auto& [name, symbol] = sorted[i];
    std::string& text = by_symbol_[symbol] = name;
    if (name.size() > longest_whole) {
      auto positions = partings(shared, i);
      if (positions.empty()) positions = {window, window * 2};
      positions.insert(positions.begin(), 0);
      text = excerpt(name, positions);
    }
    ++uses[text];
  }
  for (auto& [symbol, text] : by_symbol_) {
    if (uses[text] > 1) text += " #" + Hasher().add(symbol).hex().substr(0, 8);
  }
}

}  // namespace oclze
