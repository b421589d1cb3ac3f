#include "inspect/source_texts.hpp"

#include "base/numbers.hpp"
#include "base/source_lines.hpp"
#include "base/text.hpp"
#include "inspect/formats.hpp"

namespace oclze::inspect {

void SourceTexts::add(const std::string& file, std::string_view source) {
  Lines* lines = &files_[file];
  std::uint32_t number = 1;
  for (const SourceLine& line : lines_of(without_byte_order_mark(source))) {
    const auto [directive, operand] = directive_in(line.code);
    const auto renumbered =
        directive == "line" ? leading_number<std::uint32_t>(operand) : std::nullopt;
    if (renumbered) {
      number = *renumbered;
      if (const auto name =
              header_name(operand.substr(std::min(operand.find('"'), operand.size()))))
        lines = &files_[fs::path(*name).lexically_normal()];
      continue;
    }
    for (std::string_view rest = line.text; !rest.empty(); ++number) {
      const std::string_view text = rest.substr(0, rest.find_first_of("\r\n"));
      rest.remove_prefix(text.size());
      rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
      if (!text.empty()) (*lines)[number] = text;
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
