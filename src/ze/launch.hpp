#pragma once

#include <array>
#include <bit>

#include <oclze/ze/launch.hpp>

#include "base/launch_shape.hpp"
#include "ze/barrier_order.hpp"
#include "ze/kernel_settings.hpp"
#include "ze/loader.hpp"

namespace oclze::ze {

using Sizes = std::array<std::uint32_t, 3>;

/// Level Zero takes sizes of 32 bits, and none of zero.
Result<Sizes> narrowed(const Range& range);

Result<void> set_group_size(const Dispatch& ze, const KernelRef& kernel, const Sizes& size);

/// A launch as Level Zero wants it.
struct Grid {
  Sizes group_size;
  ze_group_count_t groups;
};

/// Settles the group size, and sets it on the kernel.
Result<Grid> prepare_launch(const Dispatch& ze, const KernelRef& kernel, const LaunchShape& shape);

/// A wait list in the form that the append functions take. They do not change it.
struct WaitList {
  WaitList() = default;
  explicit WaitList(const std::vector<ze_event_handle_t>& events)
      : count(static_cast<std::uint32_t>(events.size())),
        first(events.empty() ? nullptr : const_cast<ze_event_handle_t*>(events.data())) {}

  std::uint32_t count = 0;
  ze_event_handle_t* first = nullptr;
};

/// Names the kernel and the shape in a refusal.
Result<void> explained(const Dispatch& ze, const KernelRef& kernel, const LaunchShape& shape,
                       Result<void> outcome);

/// Does what `prepare_launch` does in the usual case, without the cost of being ready to say what
/// is wrong. Gives false in any other.
[[gnu::always_inline]] inline bool prepare_plainly(const Dispatch& ze, const KernelRef& kernel,
                                                   const LaunchShape& shape, Grid& grid) {
  if (kernel.handle == nullptr || !shape.local || !dimensions_agree(shape)) return false;
  const auto divide = [&](std::size_t axis, std::uint32_t& groups) {
    const std::size_t items = shape.global[axis];
    const std::size_t size = (*shape.local)[axis];
    if (items > UINT32_MAX || size - 1 >= items) return false;
    grid.group_size[axis] = static_cast<std::uint32_t>(size);
    // Most sizes are powers of two, for which a shift does.
    groups = static_cast<std::uint32_t>(items >> std::countr_zero(size));
    if (groups * size != items) groups = static_cast<std::uint32_t>(items) / grid.group_size[axis];
    return groups * size == items;
  };
  grid = {{1, 1, 1}, {1, 1, 1}};
  if (!divide(0, grid.groups.groupCountX) ||
      (shape.global.dimensions() > 1 &&
       !(divide(1, grid.groups.groupCountY) && divide(2, grid.groups.groupCountZ))))
    return false;
  const auto [x, y, z] = grid.group_size;
  if (ze.zeKernelSetGroupSize(kernel.handle, x, y, z) != ZE_RESULT_SUCCESS) return false;
  if (KernelSettings* settings = settings_of(kernel)) settings->group_size = Sizes{x, y, z};
  return true;
}

[[gnu::noinline]] Result<void> enqueue_with_care(ze_command_list_handle_t list,
                                                 const KernelRef& kernel, const LaunchShape& shape,
                                                 const LaunchEvents& events) noexcept;
[[gnu::noinline]] Result<void> refusal_of(const KernelRef& kernel, const LaunchShape& shape,
                                          ze_result_t status) noexcept;

/// This is inline, with all that is unusual elsewhere, so that it adds next to nothing to the
/// calls.
[[gnu::always_inline]] inline Result<void> enqueue_plainly(ze_command_list_handle_t list,
                                                           const KernelRef& kernel,
                                                           const LaunchShape& shape,
                                                           const LaunchEvents& events) {
  return with_loader([&](const Dispatch& ze) __attribute__((always_inline))->Result<void> {
    Grid grid;
    if (list == nullptr || barrier_order::any() || !prepare_plainly(ze, kernel, shape, grid))
        [[unlikely]]
      return enqueue_with_care(list, kernel, shape, events);
    const WaitList waits(events.wait_for);
    const ze_result_t status = ze.zeCommandListAppendLaunchKernel(
        list, kernel.handle, &grid.groups, events.signal, waits.count, waits.first);
    if (status == ZE_RESULT_SUCCESS) [[likely]]
      return {};
    return refusal_of(kernel, shape, status);
  });
}

}  // namespace oclze::ze
