#include "base/arguments.hpp"

#include <oclze/ze/arguments.hpp>

#include "ze/kernel.hpp"
#include "ze/kernel_settings.hpp"
#include "ze/launch.hpp"

namespace oclze::ze {
namespace {

Result<void> set(const Dispatch& ze, const KernelRef& kernel, std::uint32_t index,
                 const Argument& argument) {
  auto done = OCLZE_ZE_CALL(ze, zeKernelSetArgumentValue, kernel.handle, index, argument.size,
                            argument.data);
  if (!done) {
    return in_context(fmt::format("argument {} of '{}', given {} bytes", index,
                                  kernel_name(ze, kernel.handle).value_or("?"), argument.size),
                      std::move(done).error());
  }
  if (KernelSettings* settings = settings_of(kernel)) {
    const ByteView value(argument.data, argument.data != nullptr ? argument.size : 0);
    KernelSettings::Argument& saved = settings->arguments[index];
    saved.size = argument.size;
    saved.value.assign(value.begin(), value.end());
  }
  return {};
}

}  // namespace

Result<void> set_argument(KernelRef kernel, std::size_t index, const Argument& argument) {
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    OCLZE_TRY(require(kernel.handle, "kernel"));
    return set(ze, kernel, argument_index(index), argument);
  });
}

Result<void> set_argument_list(KernelRef kernel, const Argument* arguments, std::size_t count) {
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    const std::uint32_t expected = OCLZE_TRY(properties_of(ze, kernel.handle)).numKernelArgs;
    if (count != expected) {
      return wrong_argument_count(kernel_name(ze, kernel.handle).value_or("?"), expected, count);
    }
    for (std::uint32_t i = 0; i < expected; ++i) OCLZE_TRY(set(ze, kernel, i, arguments[i]));
    return {};
  });
}

Result<void> set_group_size(KernelRef kernel, const Range& size) {
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    OCLZE_TRY(require(kernel.handle, "kernel"));
    const auto sizes = OCLZE_TRY(narrowed(size));
    return set_group_size(ze, kernel, sizes);
  });
}

}  // namespace oclze::ze
