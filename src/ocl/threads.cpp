#include <oclze/ocl/threads.hpp>

#include "ocl/owned.hpp"

namespace oclze::ocl {

Result<ThreadBuffer> create_thread_buffer(cl_context context, std::size_t capacity) {
  return with_loader([&](const Dispatch& cl) -> Result<ThreadBuffer> {
    Bytes empty = OCLZE_TRY(empty_thread_buffer(capacity));
    const cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    return ThreadBuffer(
        OCLZE_TRY(OCLZE_CL_CREATE(cl, clCreateBuffer, context, flags, empty.size(), empty.data()))
            .release());
  });
}

Result<ThreadTimes> read_threads(cl_command_queue queue, cl_mem buffer, const ThreadMarks& marks) {
  return with_loader([&](const Dispatch& cl) -> Result<ThreadTimes> {
    std::size_t size = 0;
    OCLZE_TRY(
        OCLZE_CL_CALL(cl, clGetMemObjectInfo, buffer, CL_MEM_SIZE, sizeof size, &size, nullptr));
    Bytes bytes(size);
    OCLZE_TRY(OCLZE_CL_CALL(cl, clEnqueueReadBuffer, queue, buffer, CL_TRUE, 0, size, bytes.data(),
                            0, nullptr, nullptr));
    return decode_threads(marks, bytes);
  });
}

}  // namespace oclze::ocl
