#pragma once

#include <vector>

#include <oclze/launch_shape.hpp>
#include <oclze/result.hpp>
#include <oclze/ze/arguments.hpp>

namespace oclze::ze {

// NOLINTBEGIN(readability-redundant-member-init): {} lets callers omit a member without a warning.
struct LaunchEvents {
  std::vector<ze_event_handle_t> wait_for{};
  /// If not null, an event of the caller's to signal afterwards.
  ze_event_handle_t signal = nullptr;
};
// NOLINTEND(readability-redundant-member-init)

/// Sets the group size and appends a kernel whose arguments are set. As in OpenCL, the shape counts
/// work-items, not groups; each global size must be a multiple of the local one.
OCLZE_API Result<void> enqueue(ze_command_list_handle_t list, KernelRef kernel,
                               const LaunchShape& shape, const LaunchEvents& events = {});

/// Sets all arguments and appends: `launch(list, saxpy, {n}, 2.0F, x, y)`.
template <class... Values>
Result<void> launch(ze_command_list_handle_t list, KernelRef kernel, const LaunchShape& shape,
                    const Values&... values) {
  if (auto set = set_arguments(kernel, values...); !set) return set;
  return enqueue(list, kernel, shape);
}

}  // namespace oclze::ze
