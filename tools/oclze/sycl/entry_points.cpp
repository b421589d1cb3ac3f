#include "sycl/entry_points.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "binary/spirv_module.hpp"

namespace oclze::sycl {
namespace {

using binary::SpirvOp;

constexpr std::size_t spirv_header_size = 20;

std::size_t size_of(const binary::SpirvInstruction& instruction) {
  return (1 + instruction.operands.size()) * sizeof(std::uint32_t);
}

}  // namespace

Result<std::vector<std::string>> entry_points(ByteView module) {
  const binary::SpirvModule parsed(module);
  std::vector<std::string> names;
  std::size_t size = spirv_header_size;
  for (const auto& instruction : parsed.instructions()) {
    size += size_of(instruction);
    if (instruction.op == SpirvOp::entry_point) names.emplace_back(instruction.text_at(2));
  }
  if (size == module.size()) return names;
  return make_error(ErrorKind::invalid_argument, "its SPIR-V is cut short or damaged at byte {}",
                    size);
}

std::string with_only(ByteView module, const std::vector<std::string>& kernels) {
  const binary::SpirvModule parsed(module);
  const std::set<std::string_view> kept(kernels.begin(), kernels.end());
  std::set<std::uint32_t> dropped;
  std::string result(as_text(module).substr(0, spirv_header_size));
  std::size_t offset = spirv_header_size;
  // The entry points come before their execution modes.
  for (const auto& instruction : parsed.instructions()) {
    bool is_dropped = (instruction.op == SpirvOp::execution_mode ||
                       instruction.op == SpirvOp::execution_mode_id) &&
                      dropped.contains(instruction[0]);
    if (instruction.op == SpirvOp::entry_point && !kept.contains(instruction.text_at(2))) {
      dropped.insert(instruction[1]);
      is_dropped = true;
    }
    if (!is_dropped) result += as_text(module).substr(offset, size_of(instruction));
    offset += size_of(instruction);
  }
  return result;
}

}  // namespace oclze::sycl
