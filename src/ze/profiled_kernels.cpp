#include "ze/profiled_kernels.hpp"

#include <algorithm>

#include "base/kernel_names.hpp"
#include "ze/kernel.hpp"
#include "ze/kernel_settings.hpp"

namespace oclze::ze {
namespace {

/// The size of the binary helps to tell a module from an earlier one that had its handle.
std::uint64_t identify_module(const Dispatch& ze, const KernelRef& kernel,
                              ze_device_handle_t device) {
  if (kernel.module == nullptr) return Key().add_address(kernel.handle).add_address(device).value();
  std::size_t size = 0;
  ze.zeModuleGetNativeBinary(kernel.module, &size, nullptr);
  return Key().add_address(kernel.module).add_address(device).add(size).value();
}

SharedSubject describe(const Dispatch& ze, const KernelRef& kernel, const ListTimer& list) {
  return std::make_shared<const Subject>(
      Subject{kernel_name(ze, kernel.handle).value_or(unnamed_kernel), list.device_name(),
              resources_of(ze, kernel.handle).value_or({}),
              identify_module(ze, kernel, list.setup().device)});
}

}  // namespace

const ProfiledKernels::Known& ProfiledKernels::find(const Dispatch& ze, const KernelRef& kernel,
                                                    const ListTimer& list) {
  const KernelSettings* settings = settings_of(kernel);
  if (settings == nullptr) return native_ = {describe(ze, kernel, list)};
  return held_.get(Key(settings->serial).add_address(list.setup().device).value(), [&] {
    const auto properties = properties_of(ze, kernel.handle);
    return Known{describe(ze, kernel, list), properties ? properties->numKernelArgs : UINT32_MAX};
  });
}

std::optional<std::uint64_t> ProfiledKernels::local_bytes(const Dispatch& ze,
                                                          const KernelRef& kernel,
                                                          const Known& known) {
  // Only an argument that the library has given a value is sure not to be local memory.
  const KernelSettings* settings = settings_of(kernel);
  const auto has_value = [](const auto& argument) { return !argument.second.value.empty(); };
  if (settings == nullptr || (settings->arguments.size() == known.argument_count &&
                              std::ranges::all_of(settings->arguments, has_value)))
    return known.subject->resources.local_bytes;
  const auto properties = properties_of(ze, kernel.handle);
  return properties ? std::optional<std::uint64_t>(properties->localMemSize) : std::nullopt;
}

}  // namespace oclze::ze
