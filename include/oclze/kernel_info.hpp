#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <oclze/export.hpp>

namespace oclze {

/// What a compiled kernel needs from its device. A figure that the driver does not give is empty.
struct KernelResources {
  /// Work-items in a hardware thread: the sub-group size.
  std::optional<std::uint32_t> simd_width;
  /// General registers of a hardware thread.
  std::optional<std::uint32_t> registers;
  /// Local memory of a work-group.
  std::optional<std::uint64_t> local_bytes;
  /// Private arrays that are kept in memory.
  std::optional<std::uint64_t> private_bytes;
  /// Registers that the compiler spilled to memory. It is empty where the code does not show that.
  std::optional<std::uint64_t> spill_bytes;
  std::optional<std::uint64_t> max_group_size;
  // NOLINTBEGIN(readability-redundant-member-init): {} lets callers omit a member without a
  // warning.
  /// What an Intel GPU's driver calls spill memory. It can be rounded up, and can include private
  /// arrays and a call stack.
  std::optional<std::uint64_t> driver_spill_bytes{};
  /// On an Intel GPU, the memory reserved for calls of unknown depth, such as recursive ones.
  std::optional<std::uint64_t> stack_bytes{};
  // NOLINTEND(readability-redundant-member-init)
};

enum class ArgumentKind {
  unknown,  ///< The driver keeps no description of it.
  global_pointer,
  constant_pointer,
  local_pointer,
  scalar,
  vector,
  structure,  ///< Passed by value under a name of the program's own: a struct, union or typedef.
  image,
  sampler,
  pipe,
};

struct ArgumentInfo {
  ArgumentKind kind = ArgumentKind::unknown;
  std::optional<std::string> name;
  /// As declared, without qualifiers: "float4", "int*", "my_struct".
  std::optional<std::string> type_name;
};

OCLZE_API std::string_view to_string(ArgumentKind kind) noexcept;

}  // namespace oclze
