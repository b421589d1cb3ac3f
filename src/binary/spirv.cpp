#include "binary/spirv.hpp"

#include "binary/spirv_module.hpp"

namespace oclze::binary {

std::map<std::uint32_t, std::uint32_t> specialization_sizes(ByteView module) {
  constexpr std::uint32_t decoration_spec_id = 1;
  // A module's decorations come before its types, and a type before the constants that have it.
  std::map<std::uint32_t, std::uint32_t> spec_ids;
  std::map<std::uint32_t, std::uint32_t> type_sizes;
  std::map<std::uint32_t, std::uint32_t> sizes;
  const SpirvModule parsed(module);
  for (const SpirvInstruction& each : parsed.instructions()) {
    if (each.op == SpirvOp::decorate && each[1] == decoration_spec_id) {
      spec_ids[each[0]] = each[2];
    } else if (each.op == SpirvOp::type_bool) {
      type_sizes[each[0]] = 1;
    } else if (each.op == SpirvOp::type_int || each.op == SpirvOp::type_float) {
      type_sizes[each[0]] = each[1] / 8;
    } else if (each.op >= SpirvOp::spec_constant_true && each.op <= SpirvOp::spec_constant &&
               spec_ids.contains(each[1]) && type_sizes.contains(each[0])) {
      sizes[spec_ids[each[1]]] = type_sizes[each[0]];
    }
  }
  return sizes;
}

}  // namespace oclze::binary
