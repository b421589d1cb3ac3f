#pragma once

#include <cstdint>

/// Follows the program's memory objects, each by its handle or its address. These never throw.
namespace oclze::recorder::allocations {

/// Takes the result of `call`, which is null if it failed.
void add(const void* handle, const char* call, std::uint64_t bytes, bool on_device) noexcept;
/// Adds an object that has no memory of its own, and keeps that of its parent alive.
void add_view(const void* handle, const void* parent) noexcept;

void retain(const void* handle) noexcept;
/// Must come before the driver's call, after which another thread may get the same handle.
void release(const void* handle) noexcept;

}  // namespace oclze::recorder::allocations
