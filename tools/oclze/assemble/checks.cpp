#include "assemble/checks.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "isa/messages.hpp"

namespace oclze::assemble {
namespace {

/// Gives the highest register that an instruction names, or that its regions and messages reach.
std::uint32_t highest_register(const isa::Instruction& instruction) {
  std::uint32_t highest = 0;
  for (const auto* uses : {&instruction.reads, &instruction.writes}) {
    for (const isa::RegisterUse& use : *uses) highest = std::max(highest, use.number);
  }
  const auto lengths = isa::lengths_of(instruction);
  for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
    std::string_view operand = instruction.operands[i];
    operand.remove_prefix(operand.rfind(')') + 1);
    operand.remove_prefix(std::min(operand.size(), operand.find_first_not_of("-~")));
    const auto first =
        operand.starts_with('r') ? leading_number<std::uint16_t>(operand.substr(1)) : std::nullopt;
    if (first)
      highest = std::max(highest, *first + std::max(i < lengths.size() ? lengths[i] : 0, 1U) - 1);
  }
  return highest;
}

/// Names what an operation needs the driver to set up, if anything.
std::string_view need_of(const isa::Operation& operation) {
  if (operation.kind == isa::Kind::barrier) return "a barrier";
  if (operation.kind == isa::Kind::systolic) return "the systolic array";
  if (operation.space == "local") return "local memory";
  return operation.space == "private" ? "scratch memory" : "";
}

}  // namespace

Result<void> check_code(const inspect::Kernel& kernel, const isa::Listing& before,
                        const isa::Listing& after, const AsmFile& file) {
  const isa::KernelTraits traits{kernel.platform->register_bytes};
  std::set<std::string_view> declared{""};
  for (const isa::Operation& operation : isa::classify(before, traits))
    declared.insert(need_of(operation));
  if (kernel.resources.local_bytes > 0U) declared.insert("local memory");
  const std::uint32_t registers = kernel.resources.registers.value_or(128);
  const auto operations = isa::classify(after, traits);
  for (std::size_t i = 0; i < operations.size(); ++i) {
    if (const std::uint32_t highest = highest_register(after.instructions[i]);
        highest >= registers) {
      return make_error(ErrorKind::invalid_argument,
                        "{}: this uses r{}, and the kernel declares {} registers, r0 to r{}",
                        file.place_of(i), highest, registers, registers - 1);
    }
    if (!declared.contains(need_of(operations[i]))) {
      return make_error(
          ErrorKind::invalid_argument,
          "{}: this uses {}, which the binary does not ask for; start from a kernel that uses it",
          file.place_of(i), need_of(operations[i]));
    }
  }
  if (std::ranges::any_of(after.instructions, &isa::Instruction::ends_thread)) return {};
  return make_error(ErrorKind::invalid_argument,
                    "{}: no instruction has {{EOT}}, so the GPU's threads would never end",
                    file.name);
}

}  // namespace oclze::assemble
