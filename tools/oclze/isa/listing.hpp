#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Reads Intel's GPU code in the syntax of its assembler, iga64.
namespace oclze::isa {

/// No GPU has more general registers than this.
inline constexpr std::uint32_t most_registers = 1024;

struct RegisterUse {
  std::uint32_t number;
  /// Has a bit for each byte that is used. All are set for a whole register.
  std::uint64_t bytes;
};

struct Instruction {
  std::uint64_t offset = 0;
  std::vector<std::string> labels;
  /// The whole line, as iga64 prints it by default.
  std::string text;

  /// Such as "(W&f0.0)".
  std::string predicate;
  /// In "math.sqt", "math" is the opcode and "sqt" the function.
  std::string opcode;
  std::string function;
  std::vector<std::string> operands;
  /// What stands between the braces.
  std::string options;
  std::string comment;
  std::vector<RegisterUse> reads;
  std::vector<RegisterUse> writes;

  bool is_send() const { return opcode.starts_with("send"); }
  bool is_conditional() const { return predicate.find('f') != std::string::npos; }
  bool ends_thread() const { return options.find("EOT") != std::string::npos; }
};

struct Listing {
  std::vector<Instruction> instructions;
  /// The labels that follow the last instruction.
  std::vector<std::string> end_labels;
};

/// Reads what iga64 prints with -Xprint-pc and -Xprint-deps. It passes over any other line.
Listing parse_listing(std::string_view text);

/// Reads one line that has an instruction and no label.
Instruction parse_instruction(std::string_view line);

/// Gives "f" for "r3.0<1>:f", and "" for an operand without a type.
std::string_view type_of(std::string_view operand);

/// Gives the value of an operand such as "0x2280".
std::optional<std::uint64_t> hexadecimal(std::string_view operand);

}  // namespace oclze::isa
