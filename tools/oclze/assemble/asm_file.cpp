#include "assemble/asm_file.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/source_lines.hpp"
#include "base/text.hpp"
#include "inspect/anchors.hpp"

namespace oclze::assemble {
namespace {

/// Blanks the lines of other kernels and of tables, if the text says where kernels start.
Result<void> keep_kernel(std::vector<std::string_view>& lines, std::string_view kernel,
                         const std::string& file) {
  const auto is_heading = [](std::string_view line) {
    return trim(line).starts_with(inspect::kernel_mark);
  };
  const auto headings = std::ranges::count_if(lines, is_heading);
  if (headings == 0) return {};
  const std::string wanted = std::string(inspect::kernel_mark) + printable(kernel);
  std::size_t found = 0;
  bool is_inside = false;
  for (std::string_view& line : lines) {
    if (is_heading(line)) {
      is_inside = trim(line) == wanted;
      found += is_inside ? 1 : 0;
    }
    if (!is_inside) line = {};
  }
  if (found == 1) return {};
  return make_error(ErrorKind::invalid_argument, "{} has {} with the line '{}'", file,
                    found == 0 ? "other kernels, and none" : "several listings", wanted);
}

/// Gives a line with spaces for its comments. `in_comment` carries a /* on to the next line.
std::string code_of(std::string_view line, bool& in_comment) {
  std::string code;
  while (!line.empty() && (in_comment || !line.starts_with("//"))) {
    const bool turns = line.starts_with(in_comment ? "*/" : "/*");
    code += turns ? "  " : std::string(1, in_comment ? ' ' : line.front());
    line.remove_prefix(turns ? 2 : 1);
    in_comment = in_comment != turns;
  }
  return code;
}

void add_marks(std::string_view line, bool has_instruction, AsmFile& file) {
  const std::string_view mark = inspect::relocation_mark;
  for (auto at = line.find(mark); at != std::string_view::npos; at = line.find(mark, at + 1)) {
    const auto number = leading_number<std::size_t>(line.substr(at + mark.size()));
    if (!number) continue;
    if (has_instruction) file.marks[*number].push_back(file.lines.size() - 1);
    if (trim(line) == fmt::format("{}{} {}", mark, *number, gone_word))
      file.marks.try_emplace(*number);
  }
}

}  // namespace

std::string AsmFile::place_of(std::size_t instruction) const {
  return fmt::format("{}:{}", name, lines.at(instruction));
}

Result<AsmFile> read_asm_file(std::string name, std::string_view text, std::string_view kernel) {
  if (text.find('\0') != std::string_view::npos)
    return make_error(ErrorKind::invalid_argument, "{} is not text in ASCII or UTF-8", name);
  auto lines = physical_lines(without_byte_order_mark(text));
  OCLZE_TRY(keep_kernel(lines, kernel, name));
  AsmFile file{std::move(name)};
  bool in_comment = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string code = code_of(lines[i], in_comment);
    std::string_view rest = trim(code);
    for (auto word = leading_identifier(rest);
         !word.empty() && trim(rest.substr(word.size())).starts_with(':');
         word = leading_identifier(rest)) {
      file.labels[std::string(word)] = file.lines.size();
      rest = trim(rest.substr(rest.find(':') + 1));
    }
    const bool has_instruction = !rest.empty() && !rest.starts_with('.');
    if (has_instruction) file.lines.push_back(i + 1);
    add_marks(lines[i], has_instruction, file);
    file.code += code + '\n';
  }
  if (file.lines.empty())
    return make_error(ErrorKind::invalid_argument, "{} has no instructions", file.name);
  return file;
}

}  // namespace oclze::assemble
