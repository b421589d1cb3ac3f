#pragma once

#include <cstddef>

#include <oclze/bytes.hpp>
#include <oclze/memory_kind.hpp>
#include <oclze/result.hpp>

/// What both APIs check before an allocation, a copy or a fill.
namespace oclze {

inline constexpr std::string_view copy_name = "memory copy";
inline constexpr std::string_view fill_name = "memory fill";

Result<void> check_allocation(MemoryKind kind, std::size_t bytes);

/// Puts the size and the kind in front of a driver's refusal.
Error allocation_error(MemoryKind kind, std::size_t bytes, Error refusal);

/// Refuses a null place, and a transfer that ends beyond its `size`. `side` names the place.
Result<void> check_place(const char* side, bool is_null, std::size_t offset, std::size_t size,
                         std::size_t bytes);

Result<void> check_pattern(ByteView pattern);

}  // namespace oclze
