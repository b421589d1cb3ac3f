#include "isa/listing.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace oclze::isa {
namespace {

std::optional<std::uint64_t> hexadecimal_digits(std::string_view digits) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, 16);
  return error == std::errc() && end == digits.end() ? std::optional(value) : std::nullopt;
}

/// Reads "0-3,8-11".
std::uint64_t bytes_in(std::string_view ranges) {
  std::uint64_t bytes = 0;
  for (const std::string& range : split(ranges, ",")) {
    const auto first = leading_number<unsigned>(range).value_or(0);
    const auto last = leading_number<unsigned>(range.substr(range.find('-') + 1)).value_or(first);
    for (unsigned byte = first; byte <= last && byte < 64; ++byte)
      bytes |= std::uint64_t{1} << byte;
  }
  return bytes;
}

/// Adds the general registers of "r1:4,r7[0-3,8-11],acc0".
void add_registers(std::string_view set, std::vector<RegisterUse>& uses) {
  while (!set.empty()) {
    const std::string_view name = set.substr(0, set.find_first_of(",["));
    set.remove_prefix(name.size());
    std::uint64_t bytes = UINT64_MAX;
    if (set.starts_with('[')) {
      const std::string_view ranges = set.substr(0, set.find(']'));
      bytes = bytes_in(ranges.substr(1));
      set.remove_prefix(ranges.size());
    }
    set.remove_prefix(std::min(set.size(), set.find_first_not_of("],")));
    const auto first =
        name.starts_with('r') ? leading_number<std::uint16_t>(name.substr(1)) : std::nullopt;
    if (!first) continue;
    const auto count = parse_number<std::uint8_t>(name.substr(name.find(':') + 1)).value_or(1);
    for (std::uint32_t number = *first; number < std::min(most_registers, 0U + *first + count);
         ++number)
      uses.push_back({number, bytes});
  }
}

/// Reads "d:{r2}, d-impl:{acc0}", or the same with "s" for what is read.
void add_dependencies(std::string_view line, Instruction& instruction) {
  auto& uses = line.starts_with('d') ? instruction.writes : instruction.reads;
  for (auto open = line.find('{'); open != std::string_view::npos; open = line.find('{')) {
    line.remove_prefix(open + 1);
    const std::string_view set = line.substr(0, line.find('}'));
    add_registers(set, uses);
    line.remove_prefix(set.size());
  }
}

/// iga64 counts a word for each work-item, where a call and a return use two words in all.
void keep_return_address(const Instruction& instruction, std::vector<RegisterUse>& uses) {
  if (uses.empty() || instruction.operands.empty()) return;
  const std::string& operand = instruction.operands.front();
  const auto word = leading_number<unsigned>(operand.substr(operand.find('.') + 1)).value_or(0);
  uses = {{uses.front().number, std::uint64_t{0xFF} << (word % 16 * 4)}};
}

/// Says whether a word is an execution size, "(16|M0)", or a condition, "(gt)f0.0".
bool is_modifier(std::string_view word) {
  return word.starts_with('(') && (word.ends_with(')') || contains(word, ")f"));
}

}  // namespace

Instruction parse_instruction(std::string_view line) {
  Instruction instruction{.text = std::string(line)};
  if (const auto comment = line.find("//"); comment != std::string_view::npos) {
    instruction.comment = trim(line.substr(comment + 2));
    line = line.substr(0, comment);
  }
  if (const auto brace = line.find('{'); brace != std::string_view::npos) {
    instruction.options = line.substr(brace + 1, line.find('}', brace) - brace - 1);
    line = line.substr(0, brace);
  }
  for (std::string& word : split(line, " \t\r")) {
    if (instruction.opcode.empty() && word.starts_with('(')) {
      instruction.predicate = std::move(word);
    } else if (instruction.opcode.empty()) {
      const std::size_t dot = word.find('.');
      instruction.opcode = word.substr(0, dot);
      if (dot != std::string::npos) instruction.function = word.substr(dot + 1);
    } else if (!is_modifier(word)) {
      instruction.operands.push_back(std::move(word));
    }
  }
  return instruction;
}

Listing parse_listing(std::string_view text) {
  constexpr std::string_view before_offset = "/* [";
  constexpr std::string_view after_offset = "*/ ";
  Listing listing;
  Instruction next;
  for (const std::string& line : split(text, "\n")) {
    const std::size_t end_of_offset = line.find(after_offset, before_offset.size());
    if (line.starts_with("// ")) {
      add_dependencies(std::string_view(line).substr(3), next);
    } else if (line.starts_with(before_offset) && end_of_offset != std::string::npos) {
      Instruction& added = listing.instructions.emplace_back(
          parse_instruction(std::string_view(line).substr(end_of_offset + after_offset.size())));
      const std::string_view digits = std::string_view(line).substr(before_offset.size());
      added.offset = hexadecimal_digits(digits.substr(0, digits.find(']'))).value_or(0);
      added.labels = std::exchange(next.labels, {});
      added.reads = std::exchange(next.reads, {});
      added.writes = std::exchange(next.writes, {});
      if (added.opcode.starts_with("call")) keep_return_address(added, added.writes);
      if (added.opcode == "ret") keep_return_address(added, added.reads);
    } else if (line.starts_with('L') && line.ends_with(':')) {
      next.labels.push_back(line.substr(0, line.size() - 1));
    }
  }
  listing.end_labels = std::move(next.labels);
  return listing;
}

std::string_view type_of(std::string_view operand) {
  const std::size_t colon = operand.rfind(':');
  const std::string_view type = colon == std::string_view::npos ? "" : operand.substr(colon + 1);
  return type.empty() || leading_number<std::uint32_t>(type) ? "" : type;
}

std::optional<std::uint64_t> hexadecimal(std::string_view operand) {
  return operand.starts_with("0x") ? hexadecimal_digits(operand.substr(2)) : std::nullopt;
}

}  // namespace oclze::isa
