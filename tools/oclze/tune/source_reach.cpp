#include "tune/source_reach.hpp"

#include <algorithm>

#include "base/build_options.hpp"
#include "base/files.hpp"
#include "base/source_lines.hpp"
#include "base/text.hpp"

namespace oclze::tune {
namespace {

/// Gives words, "##" and single characters, without literals.
std::vector<std::string> tokens_of(std::string_view code) {
  std::vector<std::string> tokens;
  while (!code.empty()) {
    const auto word = static_cast<std::size_t>(
        std::ranges::find_if_not(code, is_identifier_character) - code.begin());
    const bool is_literal = code[0] == '"' || code[0] == '\'';
    const std::size_t length = is_literal               ? literal_length(code).value_or(1)
                               : code.starts_with("##") ? 2
                                                        : std::max<std::size_t>(word, 1);
    if (!is_literal && !trim(code.substr(0, length)).empty())
      tokens.emplace_back(code.substr(0, length));
    code.remove_prefix(length);
  }
  return tokens;
}

bool has_digraph(std::string_view code) {
  const std::string joined = join(tokens_of(code), "");
  return contains(joined, "%:") || contains(joined, "<%") || contains(joined, "??");
}

/// What lies between two ends of declarations at program scope.
struct Part {
  std::vector<std::string> tokens;
  /// Has the words outside all brackets.
  std::vector<std::string> outer_words;
  /// Has the words outside bodies and attributes that may name a function.
  std::vector<std::string> callees;
};

/// A name may be in parentheses, as in "int (name)(void)".
bool is_called(const std::vector<std::string>& code, std::size_t position) {
  if (!is_identifier_character(code[position][0])) return false;
  ++position;
  while (position < code.size() && code[position] == ")") ++position;
  return position < code.size() && code[position] == "(";
}

/// Gives nothing if the brackets do not pair up, as they may not across conditions.
std::optional<std::vector<Part>> parts_of(const std::vector<std::string>& code) {
  std::vector<Part> parts(1);
  std::ptrdiff_t depth = 0;
  bool is_in_body = false;
  bool is_in_attribute = false;
  for (std::size_t i = 0; i < code.size() && depth >= 0; ++i) {
    const std::string& token = code[i];
    Part& part = parts.back();
    part.tokens.push_back(token);
    if (depth == 0 && is_identifier_character(token[0]) && token != "__attribute__") {
      part.outer_words.push_back(token);
      if (is_called(code, i)) part.callees.push_back(token);
    }
    if (depth > 0 && !is_in_body && !is_in_attribute && is_called(code, i))
      part.callees.push_back(token);
    if (depth == 0) is_in_body = token == "{";
    if (depth == 0 && token != "(") is_in_attribute = token == "__attribute__";
    if (token == "{" || token == "(") ++depth;
    if (token == "}" || token == ")") --depth;
    if (depth == 0 && (token == "}" || token == ";")) parts.emplace_back();
  }
  return depth == 0 ? std::optional(std::move(parts)) : std::nullopt;
}

}  // namespace

SourceReach::SourceReach(const capture::Program& program, std::string_view options,
                         const std::string& kernel) {
  for (const capture::Unit& unit : program.units) {
    read(unit.code.bytes, unit);
    for (const capture::Header& header : unit.headers) read(header.text.bytes, unit);
    for (std::string piece : split_options(unit.options + ' ' + std::string(options))) {
      std::erase_if(piece, [](char character) { return character == '"' || character == '\''; });
      if (piece.starts_with("-D")) define(trim(std::string_view(piece).substr(2)));
    }
  }
  if (!split_into_parts() || !functions_.contains(kernel))
    reached_.insert(code_.begin(), code_.end());
  reached_.insert(kernel);
  follow();
}

void SourceReach::define(std::string_view definition) {
  const std::string name(leading_identifier(definition));
  std::ranges::move(tokens_of(definition.substr(name.size())), std::back_inserter(macros_[name]));
}

void SourceReach::read(std::string_view text, const capture::Unit& unit) {
  for (const SourceLine& line : lines_of(without_byte_order_mark(text))) {
    const auto [directive, operand] = directive_in(line.code);
    is_complete_ = is_complete_ && !has_digraph(line.code);
    if (directive.empty()) std::ranges::move(tokens_of(line.code), std::back_inserter(code_));
    if (directive == "define") define(operand);
    if (!directive.starts_with("include")) continue;
    const auto name = header_name(operand);
    is_complete_ = is_complete_ && name &&
                   std::ranges::any_of(unit.headers, [&](const capture::Header& header) {
                     return fs::path(header.name).filename() == fs::path(*name).filename();
                   });
  }
}

bool SourceReach::may_expand_to_a_body(const std::string& macro,
                                       std::set<std::string>& seen) const {
  const auto found = macros_.find(macro);
  if (found == macros_.end() || !seen.insert(macro).second) return false;
  return std::ranges::any_of(found->second, [&](const std::string& token) {
    return token == "{" || token == "##" || may_expand_to_a_body(token, seen);
  });
}

/// A part whose name a macro may change, and one that declares a type, count for every kernel.
bool SourceReach::split_into_parts() {
  const auto parts = parts_of(code_);
  for (const Part& part : parts.value_or(std::vector<Part>())) {
    const bool has_body = !part.tokens.empty() && part.tokens.back() == "}";
    std::set<std::string> seen;
    const auto is_macro = [&](const std::string& word) { return macros_.contains(word); };
    const auto may_hide = [&](const std::string& word) { return may_expand_to_a_body(word, seen); };
    const bool is_prototype = !has_body && std::ranges::count(part.tokens, "typedef") == 0;
    if (std::ranges::any_of(part.callees, is_macro) ||
        std::ranges::any_of(part.outer_words, may_hide) || (part.callees.empty() && has_body) ||
        (!has_body && !is_prototype))
      reached_.insert(part.tokens.begin(), part.tokens.end());
    for (const std::string& name : part.callees) {
      if (has_body) std::ranges::copy(part.tokens, std::back_inserter(functions_[name]));
    }
  }
  return parts.has_value();
}

void SourceReach::follow() {
  std::set<const Tokens*> followed;
  for (std::size_t before = SIZE_MAX; followed.size() != before;) {
    before = followed.size();
    for (const auto* definitions : {&macros_, &functions_}) {
      for (const auto& [name, tokens] : *definitions) {
        if (followed.contains(&tokens) || !may_use(name)) continue;
        followed.insert(&tokens);
        reached_.insert(tokens.begin(), tokens.end());
      }
    }
  }
}

bool SourceReach::may_use(std::string_view name) const {
  if (!reached_.contains("##")) return reached_.contains(name);
  // This marks each start of the name that can be pasted together.
  std::vector<bool> can_paste(name.size() + 1);
  can_paste[0] = true;
  for (std::size_t start = 0; start < name.size(); ++start) {
    for (std::size_t end = start + 1; can_paste[start] && end <= name.size(); ++end)
      can_paste[end] = can_paste[end] || reached_.contains(name.substr(start, end - start));
  }
  return can_paste.back();
}

}  // namespace oclze::tune
