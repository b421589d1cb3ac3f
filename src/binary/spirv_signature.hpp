#pragma once

#include <optional>
#include <string>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/kernel_info.hpp>

namespace oclze::binary {

struct SpirvParameter {
  /// A pointer's type is named by the one scalar type that its target is made of, as in "float*".
  /// SPIR-V does not say whether an integer is signed, so each is named as if it were.
  ArgumentInfo info;
  /// The bytes that the host passes for it.
  std::uint64_t size = 0;
};

/// Gives a kernel's parameters, or nothing if the module has no such kernel.
std::optional<std::vector<SpirvParameter>> spirv_signature(ByteView module,
                                                           std::string_view kernel);

}  // namespace oclze::binary
