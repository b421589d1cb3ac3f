#pragma once

#include <map>
#include <string>
#include <vector>

#include <oclze/result.hpp>

namespace oclze::assemble {

/// Follows the mark of a relocation that the user means to drop, on a line of its own.
inline constexpr std::string_view gone_word = "is gone";

/// One kernel's assembly in a user's file. Instructions are counted from 0, and lines from 1.
struct AsmFile {
  std::string name;
  /// What the assembler gets. It has the file's lines, with all but the kernel's code left blank.
  std::string code;
  /// Has the line of each instruction.
  std::vector<std::size_t> lines;
  /// Has the instruction that follows each label.
  std::map<std::string, std::size_t> labels;
  /// Has the instructions that each relocation's mark stands beside. One that is said to be gone
  /// has none.
  std::map<std::size_t, std::vector<std::size_t>> marks;

  /// Gives "FILE:LINE".
  std::string place_of(std::size_t instruction) const;
};

/// Takes bare assembly, or all that `inspect --asm` printed, for one kernel or for several.
Result<AsmFile> read_asm_file(std::string name, std::string_view text, std::string_view kernel);

}  // namespace oclze::assemble
