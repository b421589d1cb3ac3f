#include "binary/spirv_reach.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "binary/spirv_module.hpp"

namespace oclze::binary {
namespace {

bool is_group_builtin(std::uint32_t builtin) {
  // These are GlobalInvocationId, WorkDim, GlobalSize, GlobalOffset and GlobalLinearId.
  constexpr std::array<std::uint32_t, 5> global{28, 30, 31, 33, 34};
  return std::ranges::count(global, builtin) == 0;
}

/// An atomic counts as one, since groups decide their order. So does an extension's instruction,
/// unless it is a known hint.
bool is_group_instruction(SpirvOp op) {
  const auto code = static_cast<std::uint32_t>(op);
  constexpr std::uint32_t first_extension = 4096;
  constexpr std::array<std::uint32_t, 3> harmless{5630, 5631, 5887};
  const bool is_atomic = (code >= 227 && code <= 242) || code == 318 || code == 319;
  const bool is_collective = code >= 259 && code <= 271;
  const bool is_non_uniform = code >= 333 && code <= 366;
  return op == SpirvOp::control_barrier || is_atomic || is_collective || is_non_uniform ||
         (code >= first_extension && std::ranges::count(harmless, code) == 0);
}

/// Leaves out the common literals, which could be taken for ids.
std::span<const std::uint32_t> ids_in(const SpirvInstruction& each) {
  const std::size_t count = each.operands.size();
  switch (each.op) {
    case SpirvOp::line:
    case SpirvOp::variable:
    case SpirvOp::function: return {};
    case SpirvOp::store: return each.operands.first(std::min<std::size_t>(count, 2));
    case SpirvOp::load:
    case SpirvOp::composite_extract: return each.operands.first(std::min<std::size_t>(count, 3));
    case SpirvOp::ext_inst: return each.operands.subspan(std::min<std::size_t>(count, 4));
    default: return each.operands;
  }
}

/// A function, or a declaration at program scope.
struct Node {
  SpirvReach own;
  std::vector<std::uint32_t> uses;
};

class Graph {
 public:
  void add(const SpirvInstruction& each) {
    if (each.op == SpirvOp::function) {
      function_ = &nodes_[each[1]];
      has_body_ = false;
    }
    function_ != nullptr ? add_to_function(each) : add_declaration(each);
  }

  SpirvReach reach_of(std::uint32_t entry) const {
    SpirvReach reach{.depends_on_group = !nodes_.contains(entry)};
    std::set<std::uint32_t> seen{entry};
    for (std::vector<std::uint32_t> open{entry}; !open.empty();) {
      const auto node = nodes_.find(open.back());
      open.pop_back();
      if (node == nodes_.end()) continue;
      reach.has_program_variables |= node->second.own.has_program_variables;
      reach.depends_on_group |= node->second.own.depends_on_group;
      std::ranges::copy_if(node->second.uses, std::back_inserter(open),
                           [&](std::uint32_t id) { return seen.insert(id).second; });
    }
    return reach;
  }

 private:
  void add_to_function(const SpirvInstruction& each) {
    has_body_ |= each.op == SpirvOp::label;
    const bool ends = each.op == SpirvOp::function_end;
    function_->own.depends_on_group |= is_group_instruction(each.op) || (ends && !has_body_);
    std::ranges::copy(ids_in(each), std::back_inserter(function_->uses));
    if (ends) function_ = nullptr;
  }

  void add_declaration(const SpirvInstruction& each) {
    enum : std::uint8_t { workgroup = 4, cross_workgroup = 5, builtin = 11, constant = 22 };
    if (each.op == SpirvOp::decorate && (each[1] == builtin || each[1] == constant))
      unchanging_.insert(each[0]);
    if (each.op == SpirvOp::decorate && each[1] == builtin)
      nodes_[each[0]].own.depends_on_group = is_group_builtin(each[2]);
    if (each.op == SpirvOp::type_pointer && each[1] == workgroup)
      nodes_[each[0]].own.depends_on_group = true;
    if (each.op == SpirvOp::spec_constant_op && each.operands.size() > 3)
      nodes_[each[1]].uses.assign(each.operands.begin() + 3, each.operands.end());
    if (each.op != SpirvOp::variable) return;
    SpirvReach& own = nodes_[each[1]].own;
    own.depends_on_group |= each[2] == workgroup;
    own.has_program_variables = each[2] == cross_workgroup && !unchanging_.contains(each[1]);
  }

  std::map<std::uint32_t, Node> nodes_;
  std::set<std::uint32_t> unchanging_;
  Node* function_ = nullptr;
  bool has_body_ = false;
};

}  // namespace

SpirvReach spirv_reach(ByteView module, std::string_view kernel) {
  const SpirvModule parsed(module);
  Graph graph;
  for (const SpirvInstruction& each : parsed.instructions()) graph.add(each);
  return graph.reach_of(parsed.entry_point(kernel));
}

}  // namespace oclze::binary
