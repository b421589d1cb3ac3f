#pragma once

#include <array>

#include "base/table.hpp"
#include "base/units.hpp"
#include "inspect/kernel.hpp"

namespace oclze::inspect {

/// Describes one number about a kernel, for tables, JSON and comparisons alike.
struct Figure {
  const char* key;
  const char* heading;
  bool is_bytes;
  std::optional<std::uint64_t> (*of)(const Kernel&);

  std::string text(const Kernel& kernel) const {
    const auto value = of(kernel);
    if (!value) return Table::unknown;
    return is_bytes && *value != 0 ? format_bytes(*value) : std::to_string(*value);
  }
};

template <auto Member>
std::optional<std::uint64_t> resource(const Kernel& kernel) {
  return kernel.resources.*Member;
}

inline constexpr std::array<Figure, 8> figures{{
    {"simd", "SIMD", false, resource<&KernelResources::simd_width>},
    {"grf", "Registers", false, resource<&KernelResources::registers>},
    {"slm_bytes", "Local", true, resource<&KernelResources::local_bytes>},
    {"private_bytes", "Private", true, resource<&KernelResources::private_bytes>},
    {"spill_bytes", "Spill", true, resource<&KernelResources::spill_bytes>},
    {"stack_bytes", "Stack", true, resource<&KernelResources::stack_bytes>},
    {"code_bytes", "Code", true, [](const Kernel& kernel) { return kernel.code_bytes; }},
    {"instructions", "Instructions", false,
     [](const Kernel& kernel) { return kernel.instructions; }},
}};

}  // namespace oclze::inspect
