#include <oclze/ze/arguments.hpp>

#include "ze/info.hpp"
#include "ze/kernel.hpp"
#include "ze/kernel_settings.hpp"

namespace oclze::ze {
namespace {

Result<void> replay(const KernelSettings& settings, const Kernel& clone) {
  for (const auto& [index, saved] : settings.arguments) {
    Argument argument = LocalMemory{saved.size};
    if (!saved.value.empty()) argument.data = saved.value.data();
    OCLZE_TRY(set_argument(clone, index, argument));
  }
  if (const auto& size = settings.group_size) {
    return set_group_size(clone, {(*size)[0], (*size)[1], (*size)[2]});
  }
  return {};
}

}  // namespace

Result<ClonedKernel> clone_kernel(KernelRef kernel) {
  return with_loader([&](const Dispatch& ze) -> Result<ClonedKernel> {
    const auto name = OCLZE_TRY(kernel_name(ze, kernel.handle));
    OCLZE_TRY(require_module(kernel));
    const auto properties = OCLZE_TRY(properties_of(ze, kernel.handle));
    Kernel clone = OCLZE_TRY(create_kernel(kernel.module, name));

    const auto access = OCLZE_TRY(OCLZE_ZE_INFO(ze_kernel_indirect_access_flags_t(), ze,
                                                zeKernelGetIndirectAccess, kernel.handle));
    if (access != 0) OCLZE_TRY(OCLZE_ZE_CALL(ze, zeKernelSetIndirectAccess, clone, access));

    std::size_t replayed = 0;
    if (const KernelSettings* settings = settings_of(kernel)) {
      OCLZE_TRY(replay(*settings, clone));
      replayed = settings->arguments.size();
    }
    return ClonedKernel{std::move(clone), replayed == properties.numKernelArgs};
  });
}

}  // namespace oclze::ze
