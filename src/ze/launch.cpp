#include "ze/launch.hpp"

#include <algorithm>
#include <limits>

#include "base/launch_shape.hpp"
#include "ze/kernel.hpp"
#include "ze/kernel_settings.hpp"

namespace oclze::ze {
namespace {

constexpr std::size_t largest_size = std::numeric_limits<std::uint32_t>::max();

Result<Sizes> required_group_size(const Dispatch& ze, const KernelRef& kernel) {
  KernelSettings* settings = settings_of(kernel);
  if (settings != nullptr && settings->required_group_size) return *settings->required_group_size;
  const auto properties = OCLZE_TRY(properties_of(ze, kernel.handle));
  const Sizes required{properties.requiredGroupSizeX, properties.requiredGroupSizeY,
                       properties.requiredGroupSizeZ};
  if (settings != nullptr) settings->required_group_size = required;
  return required;
}

Result<Sizes> choose_group_size(const Dispatch& ze, const KernelRef& kernel, const Range& global) {
  const Sizes required = OCLZE_TRY(required_group_size(ze, kernel));
  if (required[0] != 0)
    return Sizes{required[0], std::max(required[1], 1U), std::max(required[2], 1U)};
  const auto [x, y, z] = OCLZE_TRY(narrowed(global));
  Sizes size{};
  auto& [size_x, size_y, size_z] = size;
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeKernelSuggestGroupSize, kernel.handle, x, y, z, &size_x, &size_y,
                          &size_z));
  return size;
}

}  // namespace

Result<Sizes> narrowed(const Range& range) {
  Sizes sizes{};
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    if (range[axis] == 0 || range[axis] > largest_size) {
      return make_error(ErrorKind::invalid_argument, "{} has a size that is not from 1 to {}",
                        to_string(range), largest_size);
    }
    sizes[axis] = static_cast<std::uint32_t>(range[axis]);
  }
  return sizes;
}

Result<void> set_group_size(const Dispatch& ze, const KernelRef& kernel, const Sizes& size) {
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeKernelSetGroupSize, kernel.handle, size[0], size[1], size[2]));
  if (KernelSettings* settings = settings_of(kernel)) settings->group_size = size;
  return {};
}

Result<Grid> prepare_launch(const Dispatch& ze, const KernelRef& kernel, const LaunchShape& shape) {
  if (Grid grid; prepare_plainly(ze, kernel, shape, grid)) return grid;
  OCLZE_TRY(require(kernel.handle, "kernel"));
  OCLZE_TRY(check_dimensions(shape));
  const Range& global = shape.global;
  const Sizes local =
      OCLZE_TRY(shape.local ? narrowed(*shape.local) : choose_group_size(ze, kernel, global));
  for (std::size_t axis = 0; axis < local.size(); ++axis) {
    if (local[axis] == 0 || global[axis] % local[axis] != 0) {
      return make_error(ErrorKind::invalid_argument, "{} is not a multiple of the group size {}",
                        global[axis], local[axis]);
    }
  }
  const auto [x, y, z] =
      OCLZE_TRY(narrowed({global[0] / local[0], global[1] / local[1], global[2] / local[2]}));
  OCLZE_TRY(set_group_size(ze, kernel, local));
  return Grid{local, {x, y, z}};
}

Result<void> explained(const Dispatch& ze, const KernelRef& kernel, const LaunchShape& shape,
                       Result<void> outcome) {
  if (outcome) return {};
  return launch_error(kernel_name(ze, kernel.handle).value_or("?"), shape,
                      std::move(outcome).error());
}

Result<void> enqueue_with_care(ze_command_list_handle_t list, const KernelRef& kernel,
                               const LaunchShape& shape, const LaunchEvents& events) noexcept {
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    OCLZE_TRY(require(list, "command list"));
    const auto grid = prepare_launch(ze, kernel, shape);
    if (!grid) return explained(ze, kernel, shape, grid.error());
    const WaitList waits(events.wait_for);
    const auto launch = [&] {
      return OCLZE_ZE_CALL(ze, zeCommandListAppendLaunchKernel, list, kernel.handle, &grid->groups,
                           events.signal, waits.count, waits.first);
    };
    return explained(ze, kernel, shape, barrier_order::around(ze, list, launch));
  });
}

Result<void> refusal_of(const KernelRef& kernel, const LaunchShape& shape,
                        ze_result_t status) noexcept {
  return with_loader([&](const Dispatch& ze) {
    return explained(ze, kernel, shape, error_of("zeCommandListAppendLaunchKernel", status));
  });
}

Result<void> enqueue(ze_command_list_handle_t list, KernelRef kernel, const LaunchShape& shape,
                     const LaunchEvents& events) {
  return enqueue_plainly(list, kernel, shape, events);
}

}  // namespace oclze::ze
