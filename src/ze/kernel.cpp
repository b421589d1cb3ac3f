#include "ze/kernel.hpp"

#include "base/kernel_names.hpp"
#include "binary/scratch.hpp"
#include "ze/info.hpp"

namespace oclze::ze {
namespace {

/// ZEX_STRUCTURE_KERNEL_REGISTER_FILE_SIZE_EXP, which only Intel's own headers define.
constexpr std::uint32_t register_count_intel = 0x00030012;

}  // namespace

Result<std::vector<std::string>> kernel_names(const Dispatch& ze, ze_module_handle_t module) {
  OCLZE_TRY(require(module, "module"));
  const auto names = OCLZE_TRY(OCLZE_ZE_LIST("", ze, zeModuleGetKernelNames, module));
  return sorted_kernel_names({names.begin(), names.end()});
}

Result<Owned<ze_kernel_handle_t>> create_kernel(const Dispatch& ze, ze_module_handle_t module,
                                                const std::string& name) {
  OCLZE_TRY(require(module, "module"));
  const ze_kernel_desc_t description{.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC,
                                     .pKernelName = name.c_str()};
  return OCLZE_ZE_CREATE(ze_kernel_handle_t, ze, zeKernelCreate, module, &description);
}

Result<std::string> kernel_name(const Dispatch& ze, ze_kernel_handle_t kernel) {
  OCLZE_TRY(require(kernel, "kernel"));
  return text_in(OCLZE_TRY(OCLZE_ZE_BYTES('\0', ze, zeKernelGetName, kernel)));
}

Result<ze_kernel_properties_t> properties_of(const Dispatch& ze, ze_kernel_handle_t kernel,
                                             void* extension) {
  OCLZE_TRY(require(kernel, "kernel"));
  const ze_kernel_properties_t initial{ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES, extension};
  return OCLZE_ZE_INFO(initial, ze, zeKernelGetProperties, kernel);
}

Result<KernelResources> resources_of(const Dispatch& ze, ze_kernel_handle_t kernel) {
  const auto properties = OCLZE_TRY(properties_of(ze, kernel));
  KernelResources resources{.local_bytes = properties.localMemSize,
                            .private_bytes = properties.privateMemSize,
                            .driver_spill_bytes = properties.spillMemSize};
  if (properties.spillMemSize == 0) resources.spill_bytes = 0;
  if (properties.maxSubgroupSize != 0) {
    resources.simd_width = properties.maxSubgroupSize;
    resources.max_group_size =
        std::uint64_t{properties.maxSubgroupSize} * properties.maxNumSubgroups;
  }
  // Apart from the rest, since a validation layer may refuse an extension that it does not know.
  NumberExtension registers{register_count_intel};
  if (properties_of(ze, kernel, &registers) && registers.value != 0) {
    resources.registers = registers.value;
  }
  return resources;
}

Result<void> require_module(const KernelRef& kernel) {
  if (kernel.module != nullptr) return {};
  return make_error(ErrorKind::invalid_argument,
                    "Level Zero cannot say which module a kernel is from: pass {{module, kernel}}");
}

Result<std::vector<std::string>> kernel_names(ze_module_handle_t module) {
  return with_loader([&](const Dispatch& ze) { return kernel_names(ze, module); });
}

Result<Kernel> create_kernel(ze_module_handle_t module, std::string_view name) {
  return with_loader([&](const Dispatch& ze) -> Result<Kernel> {
    auto kernel = create_kernel(ze, module, std::string(name));
    if (kernel) return Kernel(module, kernel->release());
    if (kernel.error().native_code != ZE_RESULT_ERROR_INVALID_KERNEL_NAME) return kernel.error();
    return no_such_kernel(name, kernel_names(ze, module).value_or({}), kernel.error());
  });
}

Result<std::string> kernel_name(ze_kernel_handle_t kernel) {
  return with_loader([&](const Dispatch& ze) { return kernel_name(ze, kernel); });
}

Result<std::vector<ArgumentInfo>> kernel_arguments(ze_kernel_handle_t kernel) {
  return with_loader([&](const Dispatch& ze) -> Result<std::vector<ArgumentInfo>> {
    const auto properties = OCLZE_TRY(properties_of(ze, kernel));
    return std::vector<ArgumentInfo>(properties.numKernelArgs);
  });
}

Result<KernelResources> kernel_resources(KernelRef kernel) {
  return with_loader([&](const Dispatch& ze) -> Result<KernelResources> {
    KernelResources resources = OCLZE_TRY(resources_of(ze, kernel.handle));
    binary::settle_scratch_of_driver(resources, kernel_isa(kernel).value_or({}));
    return resources;
  });
}

}  // namespace oclze::ze
