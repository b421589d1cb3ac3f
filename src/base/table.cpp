#include "base/table.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace oclze {
namespace {

/// A longer cell sticks out, so that it does not pad every other row.
constexpr std::size_t widest_column = 200;

std::size_t characters_in(const std::string& utf8) {
  const auto starts_character = [](char c) { return (c & 0xC0) != 0x80; };
  return static_cast<std::size_t>(std::ranges::count_if(utf8, starts_character));
}

}  // namespace

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

void Table::add_row(std::vector<std::string> cells) {
  cells.resize(columns_.size());
  for (auto& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

std::string Table::render() const {
  std::vector<std::string> headings;
  std::vector<std::size_t> widths;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    std::size_t width = 0;
    for (const auto& row : rows_) width = std::max(width, characters_in(row[i]));
    width = std::min(width, widest_column);
    headings.push_back(printable(columns_[i].heading));
    widths.push_back(width == 0 ? 0 : std::max(width, characters_in(headings[i])));
  }

  std::string text;
  const auto append_line = [&](const std::vector<std::string>& cells) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - std::min(widths[i], characters_in(cells[i])), ' ');
      line += columns_[i].align == Align::left ? cells[i] + padding : padding + cells[i];
      line += "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty()) text += line + '\n';
  };
  append_line(headings);
  for (const auto& row : rows_) append_line(row);
  return text;
}

}  // namespace oclze
