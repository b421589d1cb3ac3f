#include "binary/spirv_signature.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "base/numbers.hpp"
#include "binary/spirv_module.hpp"

namespace oclze::binary {
namespace {

struct SpirvType {
  ArgumentKind kind = ArgumentKind::unknown;
  std::uint64_t size = sizeof(void*);
  std::uint64_t alignment = sizeof(void*);
  /// Names the one scalar type that it is made of, or is empty.
  std::string scalar;
  /// The id of the type that a pointer points to.
  std::uint32_t target = 0;
};

SpirvType scalar_type(bool is_float, std::uint32_t bits) {
  static const std::map<std::pair<bool, std::uint32_t>, const char*> names{
      {{false, 8}, "char"}, {{false, 16}, "short"}, {{false, 32}, "int"},  {{false, 64}, "long"},
      {{true, 16}, "half"}, {{true, 32}, "float"},  {{true, 64}, "double"}};
  const auto name = names.find({is_float, bits});
  const std::uint64_t bytes = std::max(bits / 8, 1U);
  return {ArgumentKind::scalar, bytes, bytes, name != names.end() ? name->second : ""};
}

ArgumentKind kind_of_pointer(std::uint32_t storage_class) {
  enum : std::uint8_t { uniform_constant = 0, workgroup = 4, function = 7 };
  if (storage_class == uniform_constant) return ArgumentKind::constant_pointer;
  if (storage_class == workgroup) return ArgumentKind::local_pointer;
  // A structure that is passed by value is a pointer to the function's own memory.
  return storage_class == function ? ArgumentKind::structure : ArgumentKind::global_pointer;
}

/// Collects a module's types and names. A type comes after those that it is made of.
class Declarations {
 public:
  void add(const SpirvInstruction& each) {
    constexpr std::uint32_t decoration_packed = 10;
    switch (each.op) {
      case SpirvOp::name: names_[each[0]] = each.text_at(1); break;
      case SpirvOp::decorate:
        if (each[1] == decoration_packed) packed_.insert(each[0]);
        break;
      case SpirvOp::constant: constants_[each[1]] = each[2]; break;
      case SpirvOp::type_bool: types_[each[0]] = scalar_type(false, 8); break;
      case SpirvOp::type_int: types_[each[0]] = scalar_type(false, each[1]); break;
      case SpirvOp::type_float: types_[each[0]] = scalar_type(true, each[1]); break;
      case SpirvOp::type_vector: types_[each[0]] = vector_of(types_[each[1]], each[2]); break;
      case SpirvOp::type_array:
        types_[each[0]] = array_of(types_[each[1]], constants_[each[2]]);
        break;
      case SpirvOp::type_struct: types_[each[0]] = structure_of(each); break;
      case SpirvOp::type_image: types_[each[0]] = {ArgumentKind::image}; break;
      case SpirvOp::type_sampler: types_[each[0]] = {ArgumentKind::sampler}; break;
      case SpirvOp::type_pipe: types_[each[0]] = {ArgumentKind::pipe}; break;
      case SpirvOp::type_pointer:
        types_[each[0]] = {.kind = kind_of_pointer(each[1]), .target = each[2]};
        break;
      default: break;
    }
  }

  SpirvParameter parameter(std::uint32_t type_id, std::uint32_t id) {
    const SpirvType& type = types_[type_id];
    const bool is_by_value = type.kind == ArgumentKind::structure && type.target != 0;
    SpirvParameter described{{type.kind}, is_by_value ? types_[type.target].size : type.size};
    if (!names_[id].empty()) described.info.name = names_[id];
    if (type.kind == ArgumentKind::scalar) described.info.type_name = type.scalar;
    if (type.target != 0 && !is_by_value && !types_[type.target].scalar.empty())
      described.info.type_name = types_[type.target].scalar + '*';
    return described;
  }

 private:
  static SpirvType vector_of(SpirvType element, std::uint64_t count) {
    // A vector of three has the size of one of four.
    element.alignment = element.size *= std::bit_ceil(count);
    element.kind = ArgumentKind::vector;
    return element;
  }

  static SpirvType array_of(const SpirvType& element, std::uint64_t count) {
    return {ArgumentKind::structure, element.size * count, element.alignment, element.scalar};
  }

  SpirvType structure_of(const SpirvInstruction& declared) {
    SpirvType whole{ArgumentKind::structure, 0, 1, types_[declared[1]].scalar};
    for (std::size_t i = 1; i < declared.operands.size(); ++i) {
      const SpirvType& member = types_[declared[i]];
      const std::uint64_t alignment =
          packed_.contains(declared[0]) ? 1 : std::max<std::uint64_t>(member.alignment, 1);
      whole.size = (divide_up(whole.size, alignment) * alignment) + member.size;
      whole.alignment = std::max(whole.alignment, alignment);
      if (member.scalar != whole.scalar) whole.scalar.clear();
    }
    whole.size = divide_up(whole.size, whole.alignment) * whole.alignment;
    return whole;
  }

  std::map<std::uint32_t, SpirvType> types_;
  std::map<std::uint32_t, std::string_view> names_;
  std::map<std::uint32_t, std::uint32_t> constants_;
  std::set<std::uint32_t> packed_;
};

}  // namespace

std::optional<std::vector<SpirvParameter>> spirv_signature(ByteView module,
                                                           std::string_view kernel) {
  const SpirvModule parsed(module);
  const std::uint32_t entry = parsed.entry_point(kernel);
  Declarations declarations;
  std::optional<std::vector<SpirvParameter>> parameters;
  for (const SpirvInstruction& each : parsed.instructions()) {
    if (parameters && each.op == SpirvOp::function_end) break;
    declarations.add(each);
    if (each.op == SpirvOp::function && each[1] == entry) parameters.emplace();
    if (parameters && each.op == SpirvOp::function_parameter)
      parameters->push_back(declarations.parameter(each[0], each[1]));
  }
  return parameters;
}

}  // namespace oclze::binary
