#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/kernel_info.hpp>
#include <oclze/result.hpp>
#include <oclze/ze/kernel_handle.hpp>

namespace oclze::ze {

/// The kernels of a module, sorted.
OCLZE_API Result<std::vector<std::string>> kernel_names(ze_module_handle_t module);

/// If the module has no such kernel, the error lists those it has.
OCLZE_API Result<Kernel> create_kernel(ze_module_handle_t module, std::string_view name);

OCLZE_API Result<std::string> kernel_name(ze_kernel_handle_t kernel);

/// One entry an argument. Level Zero describes none, so each is `ArgumentKind::unknown`.
OCLZE_API Result<std::vector<ArgumentInfo>> kernel_arguments(ze_kernel_handle_t kernel);

/// Spills are read from the code, so on old drivers they need the module.
OCLZE_API Result<KernelResources> kernel_resources(KernelRef kernel);

/// The loadable binary of the kernel's whole module. Needs the module.
OCLZE_API Result<Bytes> kernel_binary(KernelRef kernel);

/// The kernel's bare machine code, for a disassembler. It cannot be loaded. It is taken from
/// the module's binary; only new drivers can give it without the module.
OCLZE_API Result<Bytes> kernel_isa(KernelRef kernel);

struct ClonedKernel {
  Kernel kernel;
  /// True if the original is a `Kernel` whose arguments were all set through this library.
  bool arguments_kept = false;
};

/// An independent copy of a kernel, with its indirect-access flags, and with the arguments and
/// group size that were set through this library. Needs the module. Threads may clone one kernel at
/// once, but none may be changing it.
OCLZE_API Result<ClonedKernel> clone_kernel(KernelRef kernel);

}  // namespace oclze::ze
