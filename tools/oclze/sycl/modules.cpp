#include "sycl/modules.hpp"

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

Result<Interface> interface_of(ByteView module) {
  constexpr std::uint32_t linkage_attributes = 41;
  constexpr std::uint32_t import = 1;
  const binary::SpirvModule parsed(module);
  Interface found;
  std::size_t size = spirv_header_size;
  for (const auto& each : parsed.instructions()) {
    size += size_of(each);
    if (each.op == SpirvOp::entry_point) found.kernels.emplace_back(each.text_at(2));
    if (each.op == SpirvOp::extension && each.text_at(0) == "SPV_INTEL_bfloat16_conversion")
      found.converts_bfloat16 = true;
    if (each.op == SpirvOp::decorate && each[1] == linkage_attributes)
      (each.operands.back() == import ? found.imports : found.exports)
          .emplace_back(each.text_at(2));
  }
  // The GPU's compiler supplies these.
  std::erase_if(found.imports,
                [](const std::string& name) { return name.starts_with("__spirv_BuiltIn"); });
  if (size == module.size()) return found;
  return make_error(ErrorKind::invalid_argument, "its SPIR-V is cut short or damaged at byte {}",
                    size);
}

Linker::Linker(std::vector<const Interface*> modules) : modules_(std::move(modules)) {
  for (std::size_t i = 0; i < modules_.size(); ++i) {
    for (const std::string& name : modules_[i]->exports) exporters_[name].push_back(i);
  }
}

std::vector<std::size_t> Linker::closure_of(std::size_t module, bool gpu_converts_bfloat16) const {
  std::vector<std::size_t> linked{module};
  const auto suits = [&](std::size_t i) {
    return modules_[i]->converts_bfloat16 == gpu_converts_bfloat16;
  };
  for (std::size_t next = 0; next < linked.size(); ++next) {
    for (const std::string& name : modules_[linked[next]]->imports) {
      const auto found = exporters_.find(name);
      if (found == exporters_.end() ||
          std::ranges::find_first_of(linked, found->second) != linked.end())
        continue;
      const auto best = std::ranges::find_if(found->second, suits);
      linked.push_back(best != found->second.end() ? *best : found->second.front());
    }
  }
  return linked;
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
