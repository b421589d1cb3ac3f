#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/kernel_info.hpp>
#include <oclze/ocl/handle.hpp>
#include <oclze/result.hpp>

namespace oclze::ocl {

/// The kernels of a built program, sorted.
OCLZE_API Result<std::vector<std::string>> kernel_names(cl_program program);

/// If the program has no such kernel, the error lists those it has.
OCLZE_API Result<Kernel> create_kernel(cl_program program, std::string_view name);

OCLZE_API Result<std::string> kernel_name(cl_kernel kernel);

/// One entry an argument. Most drivers describe them only after a build from source with
/// `-cl-kernel-arg-info`; otherwise they are `ArgumentKind::unknown`.
OCLZE_API Result<std::vector<ArgumentInfo>> kernel_arguments(cl_kernel kernel);

OCLZE_API Result<KernelResources> kernel_resources(cl_kernel kernel, cl_device_id device);

/// The loadable binary of the kernel's whole program, as from `program_binary`. Intel's CPU
/// runtime gives it only while the caller still holds that program.
OCLZE_API Result<Bytes> kernel_binary(cl_kernel kernel, cl_device_id device);

/// The kernel's bare machine code, for a disassembler. It cannot be loaded. Only Intel GPUs give
/// it; on other devices the error is `ErrorKind::unsupported`.
OCLZE_API Result<Bytes> kernel_isa(cl_kernel kernel, cl_device_id device);

struct ClonedKernel {
  Kernel kernel;
  /// False before OpenCL 2.1, where the clone is made anew from the program: set them again.
  bool arguments_kept = false;
};

/// An independent copy of a kernel. Threads may clone one kernel at once, but none may be setting
/// its arguments.
OCLZE_API Result<ClonedKernel> clone_kernel(cl_kernel kernel);

}  // namespace oclze::ocl
