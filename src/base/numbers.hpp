#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

namespace oclze {

/// Empty unless the whole text is one finite decimal number that fits.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

/// The digits that the text starts with, whatever follows them.
template <class Number>
std::optional<Number> leading_number(std::string_view text) {
  return parse_number<Number>(text.substr(0, text.find_first_not_of("0123456789")));
}

constexpr std::uint64_t divide_up(std::uint64_t whole, std::uint64_t part) {
  return whole / part + (whole % part != 0 ? 1 : 0);
}

}  // namespace oclze
