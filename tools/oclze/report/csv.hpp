#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace oclze::report {

/// Makes a user's text a CSV field that a spreadsheet shows as it is, and does not run as a
/// formula.
inline std::string csv_text(std::string_view text) {
  std::string field = printable(text);
  if (trim(field).find_first_of("=+-@") == 0) field.insert(0, 1, '\'');
  if (field.find_first_of(",;\"") == std::string::npos) return field;
  std::string quoted(1, '"');
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace oclze::report
