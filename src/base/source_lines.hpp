#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Reads OpenCL C as far as the preprocessor does before it looks for directives.
namespace oclze {

/// A line as the preprocessor sees it. Backslashes and comments can spread one over several.
struct SourceLine {
  /// Views the line as it was written, with its line ending.
  std::string_view text;
  /// Has the pieces joined, a space for each comment, and no line ending.
  std::string code;
  /// Counts the line endings in `text`.
  std::size_t endings = 0;
  /// True for a last line whose comment is never closed.
  bool ends_in_comment = false;
};

std::vector<SourceLine> lines_of(std::string_view source);

/// Cuts text at each "\n", "\r\n" or "\r", and keeps the empty lines.
inline std::vector<std::string_view> physical_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find_first_of("\r\n")));
    text.remove_prefix(lines.back().size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  }
  return lines;
}

struct Directive {
  std::string_view name;
  std::string_view operand;
};

/// Both members view `code`. They are empty if it is no directive.
Directive directive_in(std::string_view code);

/// Gives the name between the quotes or the angle brackets that an operand starts with.
std::optional<std::string> header_name(std::string_view operand);

bool is_identifier_character(char character);
/// Gives the identifier that the text starts with, or nothing.
std::string_view leading_identifier(std::string_view text);

/// Measures the string or character literal that the text starts with. Empty if it is not closed.
std::optional<std::size_t> literal_length(std::string_view text);

}  // namespace oclze
