#include "recipe/header_text.hpp"

#include "base/error.hpp"
#include "base/program_input.hpp"
#include "base/text.hpp"

namespace oclze {
namespace {

/// Gives the macro of "#ifndef MACRO" or "#if !defined(MACRO)", or nothing.
std::string macro_if_undefined(const Directive& directive) {
  if (directive.name == "ifndef") return std::string(directive.operand);
  const auto words = split(directive.operand, "() \t");
  const std::string test = join(words, "");
  if (directive.name != "if" || words.size() < 2 || test != "!defined" + words.back()) return "";
  return words.back();
}

/// A macro with another value is a default, which the compiler may have defined already.
std::string guard_of(const std::vector<SourceLine>& lines) {
  std::vector<Directive> code;
  for (const SourceLine& line : lines) {
    if (!trim(line.code).empty()) code.push_back(directive_in(line.code));
  }
  if (code.size() < 3 || code[1].name != "define") return "";
  std::string macro = macro_if_undefined(code[0]);
  const std::string definition = join(split(code[1].operand, " \t"), " ");
  if (macro.empty() || (definition != macro && definition != macro + " 1")) return "";
  std::size_t depth = 0;
  for (const Directive& directive : code) {
    if (opens_condition(directive.name)) ++depth;
    if (depth == 1 && switches_branch(directive.name)) return "";
    if (directive.name == "endif" && --depth == 0) return &directive == &code.back() ? macro : "";
  }
  return "";
}

/// Gives what would mean something else once a header is part of its source, or nothing.
std::string_view unfit_construct(const SourceLine& line) {
  if (contains(line.code, "__INCLUDE_LEVEL__")) return "__INCLUDE_LEVEL__";
  return trim(line.text).ends_with("?\?/") || trim(line.code).starts_with("?\?=") ? "a trigraph"
                                                                                  : "";
}

}  // namespace

bool opens_condition(std::string_view directive) {
  return directive == "if" || directive == "ifdef" || directive == "ifndef";
}

bool switches_branch(std::string_view directive) {
  return directive == "else" || directive.starts_with("elif");
}

bool is_pragma_once(std::string_view code) {
  if (!contains(code, "once")) return false;
  const std::string compact = join(split(code, " \t"), "");
  return compact == "#pragmaonce" || compact == "_Pragma(\"once\")";
}

Result<HeaderText> HeaderText::read(std::string name, std::string_view text) {
  if (auto checked = check_source(text); !checked)
    return in_context(printable(name), std::move(checked).error());
  HeaderText file{std::move(name), lines_of(source_text(text))};
  std::ptrdiff_t depth = 0;
  for (const SourceLine& line : file.lines) {
    if (const auto construct = unfit_construct(line); !construct.empty()) {
      return make_error(ErrorKind::unsupported, "{} has {}, which headers from memory do not take",
                        printable(file.name), construct);
    }
    const auto [directive, operand] = directive_in(line.code);
    if (is_pragma_once(line.code)) {
      file.may_be_once = true;
      file.is_once = file.is_once || depth == 0;
    }
    if (directive == "define" || directive == "undef")
      file.changed_macros.emplace_back(leading_identifier(operand));
    if (directive == "pragma" && operand.starts_with("pop_macro"))
      file.changed_macros.emplace_back(leading_identifier(operand.substr(operand.find('"') + 1)));
    if (opens_condition(directive)) ++depth;
    if ((switches_branch(directive) || directive == "endif") && depth <= 0) file.is_whole = false;
    if (directive == "endif") --depth;
    if (line.ends_in_comment) file.is_whole = false;
  }
  file.is_whole = file.is_whole && depth == 0;
  if (file.is_whole) file.guard = guard_of(file.lines);
  return file;
}

}  // namespace oclze
