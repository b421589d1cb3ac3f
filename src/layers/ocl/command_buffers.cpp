// cl_khr_command_buffer. A buffer's execution has one event, so it is timed as a whole, and the
// kernels in it are only counted.

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ocl/commands.hpp"
#include "layers/ocl/extensions.hpp"

namespace oclze::ocl_layer {
namespace {

// The extension is provisional and its types change between headers, so these are left opaque.
using Buffer = void*;

struct BufferFacts {
  cl_command_queue queue = nullptr;
  std::vector<trace::Site> kernels;
};

template <class Use>
void with_buffer(Buffer buffer, Use&& use) {
  recorder::shielded(
      [&] { immortal<recorder::ByHandle<Buffer, BufferFacts>>().change(buffer, use); });
}

cl_command_queue queue_of(Buffer buffer) {
  cl_command_queue queue = nullptr;
  with_buffer(buffer, [&](const auto& contents) { queue = contents.queue; });
  return queue;
}

Buffer create_buffer(cl_uint count, const cl_command_queue* queues, const void* properties,
                     cl_int* status) {
  if (count == 0 || queues == nullptr) return refuse(status, CL_INVALID_VALUE);
  const auto function = drivers_own(create_buffer, queues[0], "clCreateCommandBufferKHR");
  if (function == nullptr) return refuse(status, CL_INVALID_COMMAND_QUEUE);
  Buffer buffer = function(count, queues, properties, status);
  if (buffer != nullptr) with_buffer(buffer, [&](auto& contents) { contents = {queues[0]}; });
  return buffer;
}

Buffer remap_buffer(Buffer buffer, cl_bool automatic, cl_uint count, const cl_command_queue* queues,
                    cl_uint handle_count, const void* handles, void* new_handles, cl_int* status) {
  const auto function = drivers_own(remap_buffer, queue_of(buffer), "clRemapCommandBufferKHR");
  if (function == nullptr) return refuse(status, CL_INVALID_COMMAND_BUFFER_KHR);
  Buffer copy =
      function(buffer, automatic, count, queues, handle_count, handles, new_handles, status);
  if (copy == nullptr) return nullptr;
  BufferFacts facts{queues[0]};
  with_buffer(buffer, [&](const auto& original) { facts.kernels = original.kernels; });
  with_buffer(copy, [&](auto& contents) { contents = std::move(facts); });
  return copy;
}

cl_int add_kernel(Buffer buffer, cl_command_queue on, const void* properties, cl_kernel kernel,
                  cl_uint dimensions, const size_t* offset, const size_t* global,
                  const size_t* local, cl_uint count, const void* waits, void* sync_point,
                  void* mutable_handle) {
  cl_command_queue handle = queue_of(buffer);
  const auto function = drivers_own(add_kernel, handle, "clCommandNDRangeKernelKHR");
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

/// PoCL 3.1 and 7.1, and Intel's CPU runtime 2026, give the times of an empty command at its end.
bool event_spans_buffer(const DeviceIdentity& device) {
  return device.platform != pocl_platform && !(device.intel() && device.type == DeviceType::cpu);
}

cl_int enqueue_buffer(cl_uint queue_count, cl_command_queue* queues, Buffer buffer, cl_uint count,
                      const cl_event* waits, cl_event* event) {
  cl_command_queue handle = queue_count > 0 && queues != nullptr ? queues[0] : queue_of(buffer);
  const auto function = drivers_own(enqueue_buffer, handle, "clEnqueueCommandBufferKHR");
  if (function == nullptr) return CL_INVALID_COMMAND_BUFFER_KHR;

  std::vector<std::pair<trace::Slot, const char*>> untimed;
  Enqueue command(handle, event, [&](const Queue& queue) {
    with_buffer(buffer, [&](const auto& contents) {
      for (const auto& site : contents.kernels)
        untimed.emplace_back(recorder::begin(site), "a kernel is inside a command buffer");
    });
    trace::Slot whole = recorder::begin(
        site_on(queue, trace::Activity::other_command, "clEnqueueCommandBufferKHR"));
    if (event_spans_buffer(queue.traits.identity)) return whole;
    untimed.emplace_back(std::move(whole),
                         "the driver's event for a command buffer leaves out its work");
    return trace::Slot();
  });
  const cl_int status = function(queue_count, queues, buffer, count, waits, command.event());
  recorder::shielded([&] {
    for (const auto& [slot, reason] : untimed) {
      if (status != CL_SUCCESS) slot.set_state(trace::State::refused);
      if (status == CL_SUCCESS) recorder::finish_untimed(slot, reason);
    }
  });
  return command.finish(status);
}

}  // namespace

void* command_buffer_extension(std::string_view name) {
  if (name == "clCreateCommandBufferKHR") return as_address(create_buffer);
  if (name == "clRemapCommandBufferKHR") return as_address(remap_buffer);
  if (name == "clCommandNDRangeKernelKHR") return as_address(add_kernel);
  return name == "clEnqueueCommandBufferKHR" ? as_address(enqueue_buffer) : nullptr;
}

}  // namespace oclze::ocl_layer
