// cl_khr_command_buffer. A buffer's execution has one event, so it is timed as a whole, and the
// kernels in it are only counted.

#include <map>

#include "base/immortal.hpp"
#include "ocl_layer/commands.hpp"

namespace oclze::ocl_layer {
namespace {

// The extension is provisional and its types change between headers, so these are left opaque.
using Buffer = void*;

struct Buffers {
  struct Contents {
    cl_command_queue queue = nullptr;
    std::vector<trace::Site> kernels;
  };
  std::mutex mutex;
  std::map<Buffer, Contents> by_handle;
};

template <class Use>
void with_buffer(Buffer buffer, Use&& use) {
  recorder::shielded([&] {
    auto& buffers = immortal<Buffers>();
    const std::lock_guard lock(buffers.mutex);
    use(buffers.by_handle[buffer]);
  });
}

cl_command_queue queue_of(Buffer buffer) {
  cl_command_queue queue = nullptr;
  with_buffer(buffer, [&](const auto& contents) { queue = contents.queue; });
  return queue;
}

Buffer create_buffer(cl_uint count, const cl_command_queue* queues, const void* properties,
                     cl_int* status) {
  cl_command_queue first = count > 0 && queues != nullptr ? queues[0] : nullptr;
  const auto function =
      reinterpret_cast<decltype(&create_buffer)>(extension_for(first, "clCreateCommandBufferKHR"));
  if (function == nullptr) {
    if (status != nullptr) *status = first == nullptr ? CL_INVALID_VALUE : CL_INVALID_COMMAND_QUEUE;
    return nullptr;
  }
  Buffer buffer = function(count, queues, properties, status);
  if (buffer != nullptr) with_buffer(buffer, [&](auto& contents) { contents = {first}; });
  return buffer;
}

cl_int add_kernel(Buffer buffer, cl_command_queue on, const void* properties, cl_kernel kernel,
                  cl_uint dimensions, const size_t* offset, const size_t* global,
                  const size_t* local, cl_uint count, const void* waits, void* sync_point,
                  void* mutable_handle) {
  cl_command_queue handle = queue_of(buffer);
  const auto function =
      reinterpret_cast<decltype(&add_kernel)>(extension_for(handle, "clCommandNDRangeKernelKHR"));
  if (function == nullptr) return CL_INVALID_COMMAND_BUFFER_KHR;
  const cl_int status = function(buffer, on, properties, kernel, dimensions, offset, global, local,
                                 count, waits, sync_point, mutable_handle);
  if (status != CL_SUCCESS) return status;
  recorder::shielded([&] {
    const auto site = kernel_site(*find_queue(handle), kernel, dimensions, global, local);
    if (site) with_buffer(buffer, [&](auto& contents) { contents.kernels.push_back(*site); });
  });
  return status;
}

cl_int enqueue_buffer(cl_uint queue_count, cl_command_queue* queues, Buffer buffer, cl_uint count,
                      const cl_event* waits, cl_event* event) {
  cl_command_queue handle = queue_count > 0 && queues != nullptr ? queues[0] : queue_of(buffer);
  const auto function = reinterpret_cast<decltype(&enqueue_buffer)>(
      extension_for(handle, "clEnqueueCommandBufferKHR"));
  if (function == nullptr) return CL_INVALID_COMMAND_BUFFER_KHR;

  std::vector<trace::Slot> kernels;
  Enqueue command(handle, event, [&](const Queue& queue) {
    with_buffer(buffer, [&](const auto& contents) {
      for (const auto& site : contents.kernels) kernels.push_back(recorder::begin(site));
    });
    return recorder::begin(
        site_on(queue, trace::Activity::other_command, "clEnqueueCommandBufferKHR"));
  });
  const cl_int status = function(queue_count, queues, buffer, count, waits, command.event());
  recorder::shielded([&] {
    for (const auto& slot : kernels) {
      if (status != CL_SUCCESS) slot.set_state(trace::State::refused);
      if (status == CL_SUCCESS)
        recorder::finish_untimed(slot, "a kernel is inside a command buffer");
    }
  });
  return command.finish(status);
}

}  // namespace

void* command_buffer_extension(std::string_view name) {
  if (name == "clCreateCommandBufferKHR") return as_address(create_buffer);
  if (name == "clCommandNDRangeKernelKHR") return as_address(add_kernel);
  return name == "clEnqueueCommandBufferKHR" ? as_address(enqueue_buffer) : nullptr;
}

}  // namespace oclze::ocl_layer
