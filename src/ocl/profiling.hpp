#pragma once

#include <functional>

#include <oclze/ocl/launch.hpp>
#include <oclze/profiler.hpp>

#include "ocl/loader.hpp"

namespace oclze::ocl {

/// Enqueues a command, and stores its event unless the address for that is null.
using EnqueueCommand = std::function<Result<void>(cl_event* event)>;

/// Enqueues a transfer and records it. `signal`, if not null, receives its event too. An error
/// means that nothing was enqueued.
Result<void> enqueue_transfer(const Dispatch& cl, Profiler& profiler, cl_command_queue queue,
                              std::string_view name, std::size_t bytes, cl_event* signal,
                              const EnqueueCommand& enqueue_command);

}  // namespace oclze::ocl
