#pragma once

#include <oclze/ocl/handle.hpp>
#include <oclze/result.hpp>
#include <oclze/stream_options.hpp>

namespace oclze::ocl {

/// Where work is sent, under the name that both APIs share.
using Stream = Queue;

/// A queue. Gives `ErrorKind::unsupported` if the device has no out-of-order ones.
OCLZE_API Result<Stream> create_stream(cl_context context, cl_device_id device,
                                       StreamOrder order = StreamOrder::in_order,
                                       StreamProfiling profiling = StreamProfiling::on);

/// Waits for all that has been enqueued.
OCLZE_API Result<void> finish(cl_command_queue queue);

}  // namespace oclze::ocl
