#include "base/source_lines.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace oclze {
namespace {

/// Gives a source's characters with continued lines joined, and with '\n' for every line ending.
class SplicedText {
 public:
  explicit SplicedText(std::string_view source) : rest_(source) {}

  std::string_view rest() const { return rest_; }
  std::size_t endings() const { return endings_; }

  /// Gives nothing at the end of the source.
  std::optional<char> next() {
    // Compilers allow white space after the backslash.
    while (rest_.starts_with('\\') && skip_ending_at(rest_.find_first_not_of(" \t", 1))) {
    }
    if (skip_ending_at(0)) return '\n';
    if (rest_.empty()) return std::nullopt;
    const char character = rest_.front();
    rest_.remove_prefix(1);
    return character;
  }

  std::optional<char> peek() const { return SplicedText(*this).next(); }

  bool take(char wanted) { return peek() == wanted && next(); }

 private:
  bool skip_ending_at(std::size_t position) {
    if (position >= rest_.size() || (rest_[position] != '\n' && rest_[position] != '\r'))
      return false;
    rest_.remove_prefix(position + (rest_.substr(position).starts_with("\r\n") ? 2 : 1));
    ++endings_;
    return true;
  }

  std::string_view rest_;
  std::size_t endings_ = 0;
};

/// Says whether the comment is closed.
bool skip_block_comment(SplicedText& text) {
  while (const auto character = text.next()) {
    if (character == '*' && text.take('/')) return true;
  }
  return false;
}

/// Says whether what follows this start of a line is a message or a header's name.
bool takes_raw_text(std::string_view code) {
  const auto [name, operand] = directive_in(code);
  return name == "warning" || name == "error" ||
         (name == "include" && operand.starts_with('<') && !contains(operand, ">"));
}

SourceLine first_line_of(std::string_view source) {
  SplicedText text(source);
  SourceLine line;
  // A comment cannot start inside a literal.
  char open_quote = '\0';
  for (auto next = text.next(); next && next != '\n'; next = text.next()) {
    const bool may_open_comment = next == '/' && open_quote == '\0' && !takes_raw_text(line.code);
    if (may_open_comment && text.take('/')) {
      while (text.peek().value_or('\n') != '\n') text.next();
    } else if (may_open_comment && text.take('*')) {
      line.ends_in_comment = !skip_block_comment(text);
      line.code += ' ';
    } else {
      line.code += *next;
      if (open_quote == '\0') {
        if (next == '"' || next == '\'') open_quote = *next;
      } else if (next == open_quote) {
        open_quote = '\0';
      } else if (next == '\\' && text.peek().value_or('\n') != '\n') {
        line.code += *text.next();
      }
    }
  }
  line.text = source.substr(0, source.size() - text.rest().size());
  line.endings = text.endings();
  return line;
}

}  // namespace

std::vector<SourceLine> lines_of(std::string_view source) {
  std::vector<SourceLine> lines;
  while (!source.empty())
    source.remove_prefix(lines.emplace_back(first_line_of(source)).text.size());
  return lines;
}

Directive directive_in(std::string_view code) {
  code = trim(code);
  if (!code.starts_with('#')) return {};
  code = trim(code.substr(1));
  const std::string_view name = leading_identifier(code);
  return {name, trim(code.substr(name.size()))};
}

std::optional<std::string> header_name(std::string_view operand) {
  if (!operand.starts_with('"') && !operand.starts_with('<')) return std::nullopt;
  const auto end = operand.find(operand[0] == '<' ? '>' : '"', 1);
  if (end == std::string_view::npos) return std::nullopt;
  return std::string(operand.substr(1, end - 1));
}

bool is_identifier_character(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') || character == '_';
}

std::string_view leading_identifier(std::string_view text) {
  if (text.empty() || (text[0] >= '0' && text[0] <= '9')) return {};
  return {text.begin(), std::ranges::find_if_not(text, is_identifier_character)};
}

std::optional<std::size_t> literal_length(std::string_view text) {
  for (std::size_t end = 1; end < text.size(); end += text[end] == '\\' ? 2U : 1U) {
    if (text[end] == text[0]) return end + 1;
  }
  return std::nullopt;
}

}  // namespace oclze
