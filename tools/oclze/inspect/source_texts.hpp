#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace oclze::inspect {

/// The lines of source files, by the names and numbers that a line table gives them.
class SourceTexts {
 public:
  using Lines = std::map<std::uint32_t, std::string>;

  /// Adds a source as a compiler numbers it: its #line directives may name other files.
  void add(const std::string& file, std::string_view source);
  /// Adds the file of this path, unless it is known or cannot be read.
  void add_from_disk(const std::string& file);

  /// Gives "" for a line that is not known.
  std::string_view line(const std::string& file, std::uint32_t number) const;
  const std::map<std::string, Lines>& files() const { return files_; }

 private:
  std::map<std::string, Lines> files_;
};

}  // namespace oclze::inspect
