#pragma once

#include <array>
#include <atomic>
#include <map>
#include <optional>

#include <oclze/bytes.hpp>
#include <oclze/ze/kernel_handle.hpp>

namespace oclze::ze {

/// What has been set on a kernel through this library. Level Zero cannot be asked for it.
struct KernelSettings {
  struct Argument {
    std::size_t size = 0;
    /// Empty for local memory and for a null pointer.
    Bytes value;
  };
  std::map<std::uint32_t, Argument> arguments;
  std::optional<std::array<std::uint32_t, 3>> group_size;
  /// What the kernel's code requires, once the driver has been asked. Zeros stand for nothing.
  std::optional<std::array<std::uint32_t, 3>> required_group_size;
  /// Tells the kernel from every other that the library has held, unlike its handle.
  std::uint64_t serial = ++last_serial;
  static inline constinit std::atomic<std::uint64_t> last_serial = 0;
};

/// Null for a native kernel.
inline KernelSettings* settings_of(const KernelRef& kernel) noexcept { return kernel.settings_; }

}  // namespace oclze::ze
