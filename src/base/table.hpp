#pragma once

#include <string>
#include <vector>

namespace oclze {

/// Aligned columns for a terminal. Cells may hold any text.
class Table {
 public:
  enum class Align { left, right };
  struct Column {
    std::string heading;
    Align align = Align::left;
  };

  /// Stands for a value that is not known.
  static constexpr const char* unknown = "-";

  explicit Table(std::vector<Column> columns);

  /// Takes one cell a column.
  void add_row(std::vector<std::string> cells);

  /// A column whose cells are all empty is left out, and so is a row of empty headings.
  std::string render() const;

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace oclze
