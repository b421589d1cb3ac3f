#pragma once

#include <vector>

#include <oclze/launch_shape.hpp>
#include <oclze/ocl/arguments.hpp>
#include <oclze/ocl/handle.hpp>
#include <oclze/result.hpp>

namespace oclze::ocl {

// NOLINTBEGIN(readability-redundant-member-init): {} lets callers omit a member without a warning.
struct LaunchEvents {
  std::vector<cl_event> wait_for{};
  /// If not null, receives the launch's event, which the caller then owns.
  cl_event* signal = nullptr;
};
// NOLINTEND(readability-redundant-member-init)

/// Enqueues a kernel whose arguments are set. It does not flush or wait.
OCLZE_API Result<void> enqueue(cl_command_queue queue, cl_kernel kernel, const LaunchShape& shape,
                               const LaunchEvents& events = {});

/// Sets all arguments and enqueues: `launch(queue, saxpy, {n}, 2.0F, x, y)`.
template <class... Values>
Result<void> launch(cl_command_queue queue, cl_kernel kernel, const LaunchShape& shape,
                    const Values&... values) {
  if (auto set = set_arguments(kernel, values...); !set) return set;
  return enqueue(queue, kernel, shape);
}

}  // namespace oclze::ocl
