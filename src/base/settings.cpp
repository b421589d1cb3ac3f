#include "base/settings.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>

#include <fmt/core.h>

#include <oclze/profiler.hpp>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/source_lines.hpp"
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

Result<bool> read_own_switch(std::string_view name) {
  if (name.empty() || leading_identifier(name) != name)
    return make_error(ErrorKind::invalid_argument, "'{}' is no variable's name", printable(name));
  return read_switch({std::string(name).c_str(), "0"}).value_or(false);
}

std::string read_text(const Setting& setting) {
  return read_environment(setting.name).value_or(std::string(setting.fallback));
}

std::optional<std::string> expand_home(const std::string& path) {
  if (path != "~" && !path.starts_with("~/")) return path;
  const auto home = read_environment("HOME");
  return home ? std::optional(*home + path.substr(1)) : std::nullopt;
}

std::string read_path(const Setting& setting) {
  const std::string path = read_text(setting);
  return expand_home(path).value_or(path);
}

std::optional<std::uint32_t> parse_count(std::string_view text) {
  const auto count = parse_number<std::uint32_t>(trim(text));
  return count == 0U ? std::nullopt : count;
}

std::optional<std::uint32_t> parse_sample(std::string_view text) {
  if (to_lower(trim(text)) == "auto") return sample_auto;
  // The number that stands for "auto" is taken as the next one, which samples as rarely.
  const auto count = parse_count(text);
  return count == sample_auto ? sample_auto + 1 : count;
}

std::string sample_text(std::uint32_t sample) {
  return sample == sample_auto ? "auto" : std::to_string(sample);
}

std::uint32_t read_sample(const Setting& setting) {
  const std::string text = read_text(setting);
  if (const auto count = parse_sample(text)) return *count;
  warn_once(setting.name,
            fmt::format("{}={} is taken as {}: use auto, or a whole number from 1 to {}",
                        setting.name, text, setting.fallback, UINT32_MAX));
  return parse_count(setting.fallback).value_or(1);
}

std::optional<std::uint64_t> parse_size(std::string_view text) {
  text = trim(text);
  double bytes = 0;
  const auto [end, error] =
      std::from_chars(text.begin(), text.end(), bytes, std::chars_format::fixed);
  if (error != std::errc()) return std::nullopt;

  const std::string unit = to_lower(trim({end, text.end()}));
  if (!unit.empty() && unit != "b") {
    const auto power = std::string_view("kmgt").find(unit.front());
    const std::string rest = unit.substr(1);
    const bool binary = rest.empty() || rest == "i" || rest == "ib";
    if (power == std::string_view::npos || (!binary && rest != "b")) return std::nullopt;
    bytes *= std::pow(binary ? 1024 : 1000, power + 1);
  }
  if (bytes >= 1 && bytes < 0x1p64) return static_cast<std::uint64_t>(bytes);
  return std::nullopt;
}

std::uint64_t read_size(const Setting& setting) {
  const std::string text = read_text(setting);
  if (const auto size = parse_size(text)) return *size;
  warn_once(setting.name, fmt::format("{}={} is taken as {}: use a size such as 500M or 1.5GiB",
                                      setting.name, text, setting.fallback));
  return parse_size(setting.fallback).value_or(1);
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
