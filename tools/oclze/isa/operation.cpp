#include "isa/operation.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/text.hpp"
#include "isa/messages.hpp"

namespace oclze::isa {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Signed and unsigned integers count together.
std::string_view type_named(std::string_view suffix) {
  static const std::map<std::string_view, std::string_view> types{
      {"df", "f64"}, {"f", "f32"},  {"hf", "f16"}, {"bf", "bf16"}, {"tf32", "tf32"},
      {"bf8", "f8"}, {"hf8", "f8"}, {"q", "i64"},  {"uq", "i64"},  {"d", "i32"},
      {"ud", "i32"}, {"w", "i16"},  {"uw", "i16"}, {"b", "i8"},    {"ub", "i8"},
      {"s4", "i4"},  {"u4", "i4"},  {"s2", "i2"},  {"u2", "i2"}};
  const auto found = types.find(suffix);
  return found != types.end() ? found->second : "";
}

std::string_view operand_type(const Instruction& instruction, std::size_t index) {
  return index < instruction.operands.size() ? type_named(type_of(instruction.operands[index]))
                                             : "";
}

Operation computation(const Instruction& instruction) {
  const std::string& opcode = instruction.opcode;
  if (is_branch(instruction)) return {Kind::branch};
  if (is_one_of(opcode, {"mov", "movi", "smov"})) return {Kind::move};
  if (is_one_of(opcode, {"sync", "nop", "wait", "join", "endif", "illegal"})) return {};
  // A matrix product goes by what it multiplies, and a comparison by what it compares.
  if (contains(opcode, "dpas")) return {Kind::systolic, operand_type(instruction, 2)};
  return {opcode == "math" ? Kind::math : Kind::arithmetic,
          operand_type(instruction, opcode.starts_with("cmp") ? 1 : 0)};
}

}  // namespace

std::string_view to_string(Kind kind) {
  constexpr std::array names{"systolic", "arithmetic", "math",     "move",  "load",
                             "store",    "atomic",     "prefetch", "spill", "fill",
                             "barrier",  "fence",      "branch",   "other"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string to_string(const Operation& operation) {
  std::string text(to_string(operation.kind));
  const bool is_spilling = operation.kind == Kind::spill || operation.kind == Kind::fill;
  for (const std::string_view word : {operation.type, is_spilling ? "" : operation.space}) {
    if (!word.empty()) text.append(" ").append(word);
  }
  if (operation.is_block && !is_spilling) text += " block";
  return operation.bytes == 0 ? text : fmt::format("{} {} B", text, operation.bytes);
}

bool is_call(const Instruction& instruction) { return instruction.opcode.starts_with("call"); }

bool is_branch(const Instruction& instruction) {
  return is_call(instruction) ||
         is_one_of(instruction.opcode, {"jmpi", "goto", "if", "else", "while", "break", "cont",
                                        "halt", "brc", "brd", "ret"});
}

std::vector<Operation> classify(const Listing& listing, const KernelTraits& traits) {
  std::vector<Message> messages;
  messages.reserve(listing.instructions.size());
  for (const Instruction& instruction : listing.instructions) {
    messages.push_back(instruction.is_send() ? read_message(instruction, traits.register_bytes)
                                             : Message{computation(instruction)});
  }
  std::vector<Operation> operations;
  operations.reserve(messages.size());
  for (const Message& message : messages) {
    Operation& operation = operations.emplace_back(message.operation);
    if (message.spilling == Spilling::certain ||
        (message.spilling == Spilling::possible && traits.may_spill))
      operation.kind = operation.kind == Kind::store ? Kind::spill : Kind::fill;
  }
  return operations;
}

}  // namespace oclze::isa
