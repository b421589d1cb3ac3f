#pragma once

#include <string>
#include <vector>

#include <oclze/result.hpp>

#include "base/source_lines.hpp"

namespace oclze {

/// A source or a header in memory, with what its lines say about reading it twice.
struct HeaderText {
  static Result<HeaderText> read(std::string name, std::string_view text);

  std::string name;
  std::vector<SourceLine> lines;
  /// False if a condition or a comment stays open. It would take in the lines after the file.
  bool is_whole = true;
  /// The macro whose test encloses the whole file, and which the file defines as nothing or as 1.
  std::string guard;
  /// The file has "#pragma once". It is certain to be read once if no condition is around that.
  bool may_be_once = false;
  bool is_once = false;
  /// Has a macro's name for each directive that defines, undefines or restores it.
  std::vector<std::string> changed_macros;
};

bool opens_condition(std::string_view directive);
bool switches_branch(std::string_view directive);
bool is_pragma_once(std::string_view code);

}  // namespace oclze
