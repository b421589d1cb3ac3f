#include "inspect/source_texts.hpp"

#include "base/numbers.hpp"
#include "base/source_lines.hpp"
#include "base/text.hpp"
#include "inspect/formats.hpp"

namespace oclze::inspect {

namespace {

/// Gives what follows "#line", or the "#" of a preprocessor's own form. It is empty for another
/// line.
std::string_view renumbering_in(std::string_view code) {
  const auto [directive, operand] = directive_in(code);
  if (directive == "line") return operand;
  code = trim(code);
  return code.starts_with('#') && leading_number<std::uint32_t>(trim(code.substr(1)))
             ? trim(code.substr(1))
             : "";
}

/// Follows the one kind of condition that is plain without a preprocessor.
class DeadCode {
 public:
  bool covers(std::string_view code) {
    const auto [name, operand] = directive_in(code);
    if (name.starts_with("if") && (depth_ > 0 || (name == "if" && trim(operand) == "0"))) ++depth_;
    if (depth_ > 0 && (name == "endif" || (depth_ == 1 && name.starts_with("el")))) --depth_;
    return depth_ > 0;
  }

 private:
  std::size_t depth_ = 0;
};

}  // namespace

void SourceTexts::add(const std::string& file, std::string_view source) {
  Lines* lines = &files_[file];
  std::uint32_t number = 1;
  DeadCode dead_code;
  for (const SourceLine& line : lines_of(without_byte_order_mark(source))) {
    const std::string_view operand = dead_code.covers(line.code) ? "" : renumbering_in(line.code);
    if (const auto renumbered = leading_number<std::uint32_t>(operand)) {
      number = *renumbered;
      if (const auto name =
              header_name(operand.substr(std::min(operand.find('"'), operand.size()))))
        lines = &files_[fs::path(*name).lexically_normal()];
      continue;
    }
    for (const std::string_view text : physical_lines(line.text)) {
      // A number that two different lines have gets the text of neither.
      if (!text.empty()) {
        const auto [known, is_new] = lines->try_emplace(number, text);
        if (known->second != text) known->second.clear();
      }
      ++number;
    }
  }
}

void SourceTexts::add_from_disk(const std::string& file) {
  if (!files_.contains(file)) add(file, read_file(file, largest_text).value_or(""));
}

std::string_view SourceTexts::line(const std::string& file, std::uint32_t number) const {
  const auto lines = files_.find(file);
  if (lines == files_.end()) return "";
  const auto found = lines->second.find(number);
  return found != lines->second.end() ? std::string_view(found->second) : "";
}

}  // namespace oclze::inspect
