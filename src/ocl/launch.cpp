#include "ocl/launch.hpp"

#include <oclze/ocl/kernel.hpp>

#include "base/launch_shape.hpp"
#include "ocl/status.hpp"

namespace oclze::ocl {

Error refusal_of(cl_kernel kernel, const LaunchShape& shape, cl_int status) {
  const auto checked = check_dimensions(shape);
  return launch_error(kernel_name(kernel).value_or("?"), shape,
                      checked ? error_of("clEnqueueNDRangeKernel", status) : checked.error());
}

Result<void> enqueue(cl_command_queue queue, cl_kernel kernel, const LaunchShape& shape,
                     const LaunchEvents& events) {
  return with_loader([&](const Dispatch& cl) {
    return enqueue(cl, queue, kernel, shape, events.wait_for, events.signal);
  });
}

}  // namespace oclze::ocl
