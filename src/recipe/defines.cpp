// Drivers agree on one kind of quoting: double quotes around a value keep its spaces. None has a
// way to pass a double quote, so a string literal is made in the compiler, by the # operator.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <map>

#include <oclze/defines.hpp>

#include "base/error.hpp"
#include "base/source_lines.hpp"
#include "base/text.hpp"

namespace oclze {
namespace {

constexpr std::string_view string_macro = "OCLZE_STRING";

/// Spells a byte of a literal so that neither a driver nor the preprocessor acts on it.
std::string escaped_byte(char byte) {
  if (is_identifier_character(byte)) return {byte};
  return fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
}

/// Respells what stands between the quotes of a literal, and keeps its meaning.
std::string respelt(std::string_view inside) {
  std::string spelling;
  for (std::size_t i = 0; i < inside.size(); ++i) {
    const bool is_escape = inside[i] == '\\';
    if (is_escape) ++i;
    if (is_escape && is_identifier_character(inside[i])) spelling += '\\';
    spelling += escaped_byte(inside[i]);
  }
  return spelling;
}

Result<std::string> spelling_of(const std::string& value) {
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
        spelling += fmt::format(" {}({})", string_macro, respelt(rest.substr(1, *length - 2)));
      } else if (first == '\'') {
        spelling += fmt::format("'{}'", respelt(rest.substr(1, *length - 2)));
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

Result<std::string> spelling_of(const StringLiteral& literal) {
  std::string inside;
  for (const char byte : literal.text) inside += escaped_byte(byte);
  return fmt::format("{}({})", string_macro, inside);
}

/// An integer has no suffix unless it needs one, so that `float##WIDTH` works.
Result<std::string> spelling_of(std::int64_t number) {
  return number == INT64_MIN ? fmt::format("({}L-1)", number + 1) : std::to_string(number);
}

Result<std::string> spelling_of(std::uint64_t number) {
  return fmt::format("{}{}", number, number > INT64_MAX ? "UL" : "");
}

template <std::floating_point Real>
Result<std::string> spelling_of(Real number) {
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
      const auto value = std::visit([](const auto& any) { return spelling_of(any); }, define.value);
      if (!value) return in_context("the value of " + name, value.error());
      has_string = has_string || contains(*value, string_macro);
      const char* quote = contains(*value, " ") ? "\"" : "";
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
