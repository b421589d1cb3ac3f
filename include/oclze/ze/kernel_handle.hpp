#pragma once

#include <memory>

#include <oclze/ze/handle.hpp>

namespace oclze::ze {

struct KernelSettings;

/// Owns a kernel, and remembers what a clone needs: its module and its settings.
class OCLZE_API Kernel {
 public:
  Kernel() noexcept;
  /// Takes over a kernel of `module`.
  Kernel(ze_module_handle_t module, ze_kernel_handle_t kernel);
  Kernel(Kernel&& other) noexcept;
  Kernel& operator=(Kernel&& other) noexcept;
  ~Kernel();

  ze_kernel_handle_t get() const noexcept { return handle_; }
  operator ze_kernel_handle_t() const noexcept { return handle_; }
  [[nodiscard]] ze_kernel_handle_t release() noexcept { return handle_.release(); }
  void reset() noexcept { handle_.reset(); }

 private:
  friend class KernelRef;

  Handle<ze_kernel_handle_t, HandleTraits> handle_;
  ze_module_handle_t module_ = nullptr;
  std::unique_ptr<KernelSettings> settings_;
};

/// A parameter that takes a `Kernel`, a native kernel, or `{module, native kernel}`.
class KernelRef {
 public:
  KernelRef(const Kernel& kernel) noexcept
      : handle(kernel), module(kernel.module_), settings_(kernel.settings_.get()) {}
  KernelRef(ze_kernel_handle_t kernel) noexcept : handle(kernel) {}
  KernelRef(ze_module_handle_t its_module, ze_kernel_handle_t kernel) noexcept
      : handle(kernel), module(its_module) {}

  ze_kernel_handle_t handle;
  ze_module_handle_t module = nullptr;

 private:
  friend KernelSettings* settings_of(const KernelRef& kernel) noexcept;
  KernelSettings* settings_ = nullptr;
};

}  // namespace oclze::ze
