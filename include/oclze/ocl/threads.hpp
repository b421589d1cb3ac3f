#pragma once

#include <cstddef>

#include <oclze/ocl/handle.hpp>
#include <oclze/result.hpp>
#include <oclze/thread_times.hpp>

namespace oclze::ocl {

using ThreadBuffer = Memory;

/// The last argument of a kernel with thread marks, for one launch. `thread_capacity` gives a
/// launch's `capacity`.
OCLZE_API Result<ThreadBuffer> create_thread_buffer(cl_context context, std::size_t capacity);

/// Reads the buffer on the queue, and blocks until that is done. On an in-order queue, that is
/// after the launch.
OCLZE_API Result<ThreadTimes> read_threads(cl_command_queue queue, cl_mem buffer,
                                           const ThreadMarks& marks);

}  // namespace oclze::ocl
