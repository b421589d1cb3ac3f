#pragma once

#include <span>

#include <oclze/ocl/launch.hpp>

#include "base/launch_shape.hpp"
#include "ocl/loader.hpp"

namespace oclze::ocl {

/// Says why a launch was refused: for its shape, or else with this status.
Error refusal_of(cl_kernel kernel, const LaunchShape& shape, cl_int status);

/// Inline, with all that a failure needs elsewhere, so that it adds next to nothing to the call.
inline Result<void> enqueue(const Dispatch& cl, cl_command_queue queue, cl_kernel kernel,
                            const LaunchShape& shape, std::span<const cl_event> wait_for,
                            cl_event* signal) {
  cl_int status = CL_INVALID_WORK_DIMENSION;
  if (dimensions_agree(shape)) {
    status = cl.clEnqueueNDRangeKernel(
        queue, kernel, shape.global.dimensions(), nullptr, shape.global.data(),
        shape.local ? shape.local->data() : nullptr, static_cast<cl_uint>(wait_for.size()),
        wait_for.empty() ? nullptr : wait_for.data(), signal);
  }
  if (status == CL_SUCCESS) [[likely]]
    return {};
  return refusal_of(kernel, shape, status);
}

}  // namespace oclze::ocl
