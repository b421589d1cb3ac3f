#pragma once

#include <span>

#include <oclze/ocl/launch.hpp>

#include "ocl/loader.hpp"

namespace oclze::ocl {

Result<void> enqueue(const Dispatch& cl, cl_command_queue queue, cl_kernel kernel,
                     const LaunchShape& shape, std::span<const cl_event> wait_for,
                     cl_event* signal);

}  // namespace oclze::ocl
