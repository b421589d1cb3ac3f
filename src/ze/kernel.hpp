#pragma once

#include <oclze/ze/kernel.hpp>

#include "ze/owned.hpp"

namespace oclze::ze {

Result<std::vector<std::string>> kernel_names(const Dispatch& ze, ze_module_handle_t module);
Result<Owned<ze_kernel_handle_t>> create_kernel(const Dispatch& ze, ze_module_handle_t module,
                                                const std::string& name);
Result<std::string> kernel_name(const Dispatch& ze, ze_kernel_handle_t kernel);
Result<ze_kernel_properties_t> properties_of(const Dispatch& ze, ze_kernel_handle_t kernel,
                                             void* extension = nullptr);
Result<KernelResources> resources_of(const Dispatch& ze, ze_kernel_handle_t kernel);

Result<void> require_module(const KernelRef& kernel);

}  // namespace oclze::ze
