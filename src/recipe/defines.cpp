// Drivers agree on one kind of quoting: double quotes around a value keep its spaces. None has a
// way to pass a double quote, so a string literal is made in the compiler, by the # operator.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>
#include <limits>
#include <map>

#include <oclze/defines.hpp>

#include "base/error.hpp"
#include "base/source_lines.hpp"
#include "base/text.hpp"

namespace oclze {
namespace {

constexpr std::string_view string_macro = "OCLZE_STRING";

/// Spells a literal's bytes so that no driver acts on them. In a macro that has parameters the
/// letters are octal too, or a parameter's name among them would be replaced.
std::string spelt(std::string_view bytes, bool has_parameters) {
  std::string spelling;
  for (const char byte : bytes) {
    const bool is_plain = is_identifier_character(byte) && !has_parameters;
    spelling +=
        is_plain ? std::string{byte} : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  }
  return spelling;
}

/// Gives the bytes that a closed literal stands for.
Result<std::string> bytes_of(std::string_view literal) {
  constexpr std::string_view names = "abfnrtv\\'\"?";
  constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\'\"?";
  std::string bytes;
  const char* const end = literal.end() - 1;
  for (const char* next = literal.begin() + 1; next != end;) {
    if (*next != '\\') {
      bytes += *next++;
    } else if (const auto named = names.find(next[1]); named != std::string_view::npos) {
      bytes += meanings[named];
      next += 2;
    } else {
      unsigned char byte = 0;
      const auto [rest, error] =
          next[1] == 'x' ? std::from_chars(next + 2, end, byte, 16)
                         : std::from_chars(next + 1, next + std::min(end - next, 4L), byte, 8);
      if (error != std::errc())
        return make_error(ErrorKind::invalid_argument, "an escape in a literal is no byte");
      bytes += static_cast<char>(byte);
      next = rest;
    }
  }
  return bytes;
}

std::string string_with(std::string_view bytes, bool has_parameters) {
  return fmt::format("{}({})", string_macro, spelt(bytes, has_parameters));
}

Result<std::string> spelling_of(const std::string& value, bool has_parameters) {
  const std::vector<SourceLine> lines = lines_of(value);
  std::string spelling;
  for (const SourceLine& line : lines) {
    if (line.ends_in_comment) return make_error(ErrorKind::invalid_argument, "a comment is open");
    for (std::string_view rest = line.code; !rest.empty();) {
      const char first = rest.front();
      const auto length = first == '"' || first == '\'' ? literal_length(rest) : 1;
      if (!length) return make_error(ErrorKind::invalid_argument, "a literal is open");
      if (first == '"') {
        // The space keeps the macro's name apart from a word before it.
        spelling += ' ' + string_with(OCLZE_TRY(bytes_of(rest.substr(0, *length))), has_parameters);
      } else if (first == '\'') {
        spelling += fmt::format("'{}'", spelt(OCLZE_TRY(bytes_of(rest.substr(0, *length))), false));
      } else if (rest.starts_with("-cmc")) {
        // Intel's driver would find this anywhere in the options, and switch to another compiler.
        spelling += "- ";
      } else if (first == '\\' || first == '\0') {
        return make_error(ErrorKind::invalid_argument, "a stray {}", printable({&first, 1}));
      } else {
        spelling += trim({&first, 1}).empty() ? ' ' : first;
      }
      rest.remove_prefix(*length);
    }
    spelling += ' ';
  }
  return std::string(trim(spelling));
}

Result<std::string> spelling_of(const StringLiteral& literal, bool has_parameters) {
  return string_with(literal.text, has_parameters);
}

template <std::integral Integer>
Result<std::string> spelling_of(Integer number, bool /*has_parameters*/) {
  const std::string suffix =
      std::string(std::is_signed_v<Integer> ? "" : "U") + (sizeof number == 8 ? "L" : "");
  // The digits of the lowest number do not fit its type.
  if (std::is_signed_v<Integer> && number == std::numeric_limits<Integer>::min())
    return fmt::format("({}{}-1)", number + 1, suffix);
  return std::to_string(number) + suffix;
}

template <std::floating_point Real>
Result<std::string> spelling_of(Real number, bool /*has_parameters*/) {
  constexpr bool is_float = std::is_same_v<Real, float>;
  if (!std::isfinite(number)) {
    return fmt::format("({}{}{})", is_float ? "" : "(double)", number < 0 ? "-" : "",
                       std::isnan(number) ? "NAN" : "INFINITY");
  }
  const std::string digits = fmt::format("{}", number);
  const bool looks_whole = digits.find_first_of(".e") == std::string::npos;
  return digits + (looks_whole ? ".0" : "") + (is_float ? "f" : "");
}

/// Gives the name without the spaces around its parameters.
Result<std::string> checked_name(std::string_view typed) {
  const std::string_view name = trim(typed);
  const std::string_view word = leading_identifier(name);
  const std::string_view rest = name.substr(word.size());
  std::vector<std::string> parameters;
  bool is_valid = !word.empty() && word != string_macro;
  if (!rest.empty()) {
    is_valid = is_valid && rest.starts_with('(') && rest.ends_with(')');
    for (const std::string& piece : split(rest.substr(1, rest.size() - 2), ",")) {
      const std::string& parameter = parameters.emplace_back(trim(piece));
      is_valid = is_valid && (parameter == "..." || leading_identifier(parameter) == parameter);
    }
  }
  if (!is_valid)
    return make_error(ErrorKind::invalid_argument, "'{}' is no macro's name", printable(typed));
  return rest.empty() ? std::string(word) : fmt::format("{}({})", word, join(parameters, ","));
}

}  // namespace

Result<std::string> define_options(const std::vector<Define>& defines) {
  return guarded([&]() -> Result<std::string> {
    std::vector<std::string> options;
    std::map<std::string, std::string> by_macro;
    bool has_string = false;
    for (const Define& define : defines) {
      const std::string name = OCLZE_TRY(checked_name(define.name));
      const auto value = std::visit(
          [&](const auto& any) { return spelling_of(any, name.ends_with(')')); }, define.value);
      if (!value) return in_context("the value of " + name, value.error());
      has_string = has_string || contains(*value, string_macro);
      // NVIDIA's driver drops single quotes unless they are within double ones.
      const char* quote = value->find_first_of(" '") != std::string::npos ? "\"" : "";
      const std::string option = fmt::format("-D{}={}{}{}", name, quote, *value, quote);
      const auto [known, is_new] = by_macro.emplace(leading_identifier(name), option);
      if (known->second != option)
        return make_error(ErrorKind::invalid_argument, "{} is given two values", known->first);
      if (is_new) options.push_back(option);
    }
    if (has_string) options.push_back(fmt::format("-D{}(text)=#text", string_macro));
    return join(options, " ");
  });
}

}  // namespace oclze
