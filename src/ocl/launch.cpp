#include "ocl/launch.hpp"

#include <oclze/ocl/kernel.hpp>

#include "base/launch_shape.hpp"
#include "ocl/status.hpp"

namespace oclze::ocl {

Result<void> enqueue(const Dispatch& cl, cl_command_queue queue, cl_kernel kernel,
                     const LaunchShape& shape, std::span<const cl_event> wait_for,
                     cl_event* signal) {
  auto done = check_dimensions(shape);
  if (done) {
    done = OCLZE_CL_CALL(cl, clEnqueueNDRangeKernel, queue, kernel, shape.global.dimensions(),
                         nullptr, shape.global.data(), shape.local ? shape.local->data() : nullptr,
                         static_cast<cl_uint>(wait_for.size()),
                         wait_for.empty() ? nullptr : wait_for.data(), signal);
  }
  if (done) return {};
  return launch_error(kernel_name(kernel).value_or("?"), shape, std::move(done).error());
}

Result<void> enqueue(cl_command_queue queue, cl_kernel kernel, const LaunchShape& shape,
                     const LaunchEvents& events) {
  return with_loader([&](const Dispatch& cl) {
    return enqueue(cl, queue, kernel, shape, events.wait_for, events.signal);
  });
}

}  // namespace oclze::ocl
