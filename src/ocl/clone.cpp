#include <mutex>

#include <oclze/ocl/kernel.hpp>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"
#include "ocl/platform.hpp"

namespace oclze::ocl {
namespace {

/// OpenCL leaves two clones of one kernel at once undefined.
struct Cloning {
  ForkSafeMutex mutex;
};

Result<Owned<cl_kernel>> clone_in_driver(const Dispatch& cl, cl_kernel kernel) {
  const std::lock_guard lock(immortal<Cloning>().mutex);
  return OCLZE_CL_CREATE(cl, clCloneKernel, kernel);
}

Result<Owned<cl_kernel>> recreate(const Dispatch& cl, cl_kernel kernel) {
  cl_program program = OCLZE_TRY(info<cl_program>(cl, kernel, CL_KERNEL_PROGRAM));
  const auto name = OCLZE_TRY(info<std::string>(cl, kernel, CL_KERNEL_FUNCTION_NAME));
  return OCLZE_CL_CREATE(cl, clCreateKernel, program, name.c_str());
}

}  // namespace

Result<ClonedKernel> clone_kernel(cl_kernel kernel) {
  return with_loader([&](const Dispatch& cl) -> Result<ClonedKernel> {
    const auto platform = OCLZE_TRY(platform_of(cl, kernel));
    if (platform.version.at_least({2, 1})) {
      auto clone = clone_in_driver(cl, kernel);
      if (clone) return ClonedKernel{hand_out(*std::move(clone)), true};
      // The answer of an old loader, or of an old device on a new platform.
      if (clone.error().native_code != CL_INVALID_OPERATION) return clone.error();
    }
    auto fresh = OCLZE_TRY(recreate(cl, kernel));
    return ClonedKernel{hand_out(std::move(fresh)), false};
  });
}

}  // namespace oclze::ocl
