#pragma once

#include <map>
#include <set>
#include <string>

#include "capture/launch.hpp"

namespace oclze::tune {

/// Gives the identifiers that a kernel's code may come to use: its own, and those of the functions
/// and macros that it names, under any condition. It gives all of the program's where it cannot
/// tell.
class SourceReach {
 public:
  /// `options` may define more macros.
  SourceReach(const capture::Program& program, std::string_view options, const std::string& kernel);

  const std::set<std::string, std::less<>>& identifiers() const { return reached_; }
  /// Says whether a name is among them, or can be pasted together from them.
  bool may_use(std::string_view name) const;
  /// False if the compiler may read a header that the program does not have, or a digraph or a
  /// trigraph, which is not followed here.
  bool is_complete() const { return is_complete_; }

 private:
  using Tokens = std::vector<std::string>;

  void read(std::string_view text, const capture::Unit& unit);
  void define(std::string_view definition);
  bool split_into_parts();
  bool may_expand_to_a_body(const std::string& macro, std::set<std::string>& seen) const;
  void follow();

  Tokens code_;
  /// Maps each macro and function to the tokens of all its definitions.
  std::map<std::string, Tokens> macros_;
  std::map<std::string, Tokens> functions_;
  std::set<std::string, std::less<>> reached_;
  bool is_complete_ = true;
};

}  // namespace oclze::tune
