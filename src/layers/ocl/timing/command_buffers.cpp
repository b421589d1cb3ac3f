// cl_khr_command_buffer. A buffer's execution has one event, so it is timed as a whole, and the
// kernels in it are only counted.

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ocl/timing/commands.hpp"

namespace oclze::ocl_layer::timing {
namespace {

struct BufferFacts {
  cl_command_queue queue = nullptr;
  std::vector<trace::Site> kernels;
};

template <class Use>
void with_buffer(CommandBuffer buffer, Use&& use) {
  recorder::shielded(
      [&] { immortal<recorder::ByHandle<CommandBuffer, BufferFacts>>().change(buffer, use); });
}

cl_command_queue first_queue_of(CommandBuffer buffer) {
  cl_command_queue queue = nullptr;
  with_buffer(buffer, [&](const auto& contents) { queue = contents.queue; });
  return queue;
}

CommandBuffer create_buffer(cl_uint count, const cl_command_queue* queues, const void* properties,
                            cl_int* status) {
  CommandBuffer buffer = next.by_name.clCreateCommandBufferKHR(count, queues, properties, status);
  if (buffer != nullptr) with_buffer(buffer, [&](auto& contents) { contents = {queues[0]}; });
  return buffer;
}

CommandBuffer remap_buffer(CommandBuffer buffer, cl_bool automatic, cl_uint count,
                           const cl_command_queue* queues, cl_uint handle_count,
                           const void* handles, void* new_handles, cl_int* status) {
  CommandBuffer copy = next.by_name.clRemapCommandBufferKHR(
      buffer, automatic, count, queues, handle_count, handles, new_handles, status);
  if (copy == nullptr) return nullptr;
  BufferFacts facts{queues[0]};
  with_buffer(buffer, [&](const auto& original) { facts.kernels = original.kernels; });
  with_buffer(copy, [&](auto& contents) { contents = std::move(facts); });
  return copy;
}

cl_int add_kernel(CommandBuffer buffer, cl_command_queue on, const void* properties,
                  cl_kernel kernel, cl_uint dimensions, const size_t* offset, const size_t* global,
                  const size_t* local, cl_uint count, const void* waits, void* sync_point,
                  void* mutable_handle) {
  const cl_int status = next.by_name.clCommandNDRangeKernelKHR(
      buffer, on, properties, kernel, dimensions, offset, global, local, count, waits, sync_point,
      mutable_handle);
  if (status != CL_SUCCESS) return status;
  recorder::shielded([&] {
    const Queue* queue = find_queue(first_queue_of(buffer));
    const auto site =
        queue != nullptr ? kernel_site(*queue, kernel, dimensions, global, local) : std::nullopt;
    if (site) with_buffer(buffer, [&](auto& contents) { contents.kernels.push_back(*site); });
  });
  return status;
}

/// On PoCL 3.1 and 7.1, and on Intel's CPU runtime 2026, a buffer's event times only an empty
/// command at the buffer's end.
bool event_spans_buffer(const DeviceIdentity& device) {
  return device.platform != pocl_platform && !(device.intel() && device.type == DeviceType::cpu);
}

cl_int enqueue_buffer(cl_uint queue_count, cl_command_queue* queues, CommandBuffer buffer,
                      cl_uint count, const cl_event* waits, cl_event* event) {
  cl_command_queue handle =
      queue_count > 0 && queues != nullptr ? queues[0] : first_queue_of(buffer);
  std::vector<std::pair<trace::Slot, const char*>> untimed;
  Enqueue command(handle, {count, waits, event}, [&](const Queue& queue) {
    with_buffer(buffer, [&](const auto& contents) {
      for (const auto& site : contents.kernels)
        untimed.emplace_back(recorder::begin(site), "a kernel is inside a command buffer");
    });
    trace::Slot whole = recorder::begin(site_on(queue, trace::Activity::other_command,
                                                name_of<&Extensions::clEnqueueCommandBufferKHR>));
    if (event_spans_buffer(queue.root->traits.identity)) return whole;
    untimed.emplace_back(std::move(whole),
                         "the driver's event for a command buffer leaves out its work");
    return trace::Slot();
  });
  const cl_int status = next.by_name.clEnqueueCommandBufferKHR(queue_count, queues, buffer, count,
                                                               waits, command.event());
  recorder::shielded([&] {
    for (const auto& [slot, reason] : untimed) {
      if (status != CL_SUCCESS) slot.set_state(trace::State::refused);
      if (status == CL_SUCCESS) recorder::finish_untimed(slot, reason);
    }
  });
  return command.finish(status);
}

}  // namespace

void hook_command_buffers(Table& table) {
  table.by_name.clCreateCommandBufferKHR = create_buffer;
  table.by_name.clRemapCommandBufferKHR = remap_buffer;
  table.by_name.clCommandNDRangeKernelKHR = add_kernel;
  table.by_name.clEnqueueCommandBufferKHR = enqueue_buffer;
}

}  // namespace oclze::ocl_layer::timing
