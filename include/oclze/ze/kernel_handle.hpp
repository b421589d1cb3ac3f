#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include <oclze/bytes.hpp>
#include <oclze/ze/handle.hpp>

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
};

/// Owns a kernel, and remembers what a clone needs: its module and its settings.
class Kernel {
 public:
  Kernel() noexcept = default;
  /// Takes over a kernel of `module`.
  Kernel(ze_module_handle_t module, ze_kernel_handle_t kernel)
      : handle_(kernel), module_(module), settings_(std::make_unique<KernelSettings>()) {}

  ze_kernel_handle_t get() const noexcept { return handle_; }
  operator ze_kernel_handle_t() const noexcept { return handle_; }
  [[nodiscard]] ze_kernel_handle_t release() noexcept { return handle_.release(); }
  void reset() noexcept { handle_.reset(); }

 private:
  friend struct KernelRef;

  Handle<ze_kernel_handle_t, HandleTraits> handle_;
  ze_module_handle_t module_ = nullptr;
  std::unique_ptr<KernelSettings> settings_;
};

/// A parameter that takes a `Kernel`, a native kernel, or `{module, native kernel}`.
struct KernelRef {
  KernelRef(const Kernel& kernel) noexcept
      : handle(kernel), module(kernel.module_), settings(kernel.settings_.get()) {}
  KernelRef(ze_kernel_handle_t kernel) noexcept : handle(kernel) {}
  KernelRef(ze_module_handle_t its_module, ze_kernel_handle_t kernel) noexcept
      : handle(kernel), module(its_module) {}

  ze_kernel_handle_t handle;
  ze_module_handle_t module = nullptr;
  KernelSettings* settings = nullptr;
};

}  // namespace oclze::ze
