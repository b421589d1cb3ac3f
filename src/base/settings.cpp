#include "base/settings.hpp"

#include <charconv>
#include <cstdlib>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/warnings.hpp"

namespace oclze {

std::optional<std::string> read_environment(const char* name) {
  // A set-user-id host must not write files where its caller says.
  const char* raw = secure_getenv(name);
  const std::string_view value = trim(raw != nullptr ? raw : "");
  if (value.empty()) return std::nullopt;
  return std::string(value);
}

std::optional<bool> parse_switch(std::string_view text) {
  const std::string word = to_lower(trim(text));
  if (word == "true" || word == "on" || word == "yes") return true;
  if (word == "false" || word == "off" || word == "no") return false;

  std::string_view digits = word;
  if (digits.starts_with('+') || digits.starts_with('-')) digits.remove_prefix(1);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  return digits.find_first_not_of('0') != std::string_view::npos;
}

std::string read_text(const Setting& setting) {
  return read_environment(setting.name).value_or(std::string(setting.fallback));
}

std::optional<std::uint32_t> parse_count(std::string_view text) {
  text = trim(text);
  std::uint32_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (error != std::errc() || end != text.end() || count == 0) return std::nullopt;
  return count;
}

std::uint32_t read_count(const Setting& setting) {
  const std::string text = read_text(setting);
  if (const auto count = parse_count(text)) return *count;
  warn_once(setting.name, fmt::format("{}={} is taken as {}: use a whole number from 1 to {}",
                                      setting.name, text, setting.fallback, UINT32_MAX));
  return parse_count(setting.fallback).value_or(1);
}

std::optional<bool> read_switch(const Setting& setting) {
  const auto text = read_environment(setting.name);
  if (!text) return std::nullopt;
  const auto value = parse_switch(*text);
  if (!value) {
    warn_once(setting.name,
              fmt::format("{}={} is taken as off: use 1 or 0, true or false, on or off, yes or no",
                          setting.name, *text));
  }
  return value.value_or(false);
}

}  // namespace oclze
