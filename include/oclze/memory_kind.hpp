#pragma once

#include <string_view>

#include <oclze/export.hpp>

namespace oclze {

/// The kinds of unified shared memory (USM).
enum class MemoryKind {
  device,  ///< It lies on one device, and the host cannot touch it.
  host,    ///< It lies on the host, and devices can use it there.
  shared,  ///< It moves to whichever side uses it.
  other,   ///< It is no USM of this context, such as memory from malloc.
};

OCLZE_API std::string_view to_string(MemoryKind kind) noexcept;

}  // namespace oclze
