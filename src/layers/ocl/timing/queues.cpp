#include "layers/ocl/timing/queues.hpp"

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ocl/timing/device_places.hpp"
#include "layers/ocl/timing/hooks.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::timing {
namespace {

/// An entry stays until its handle is reused, as a queue's events may outlive it.
auto& queues() {
  return immortal<recorder::ByHandle<cl_command_queue, std::shared_ptr<const Queue>>>();
}

constinit std::atomic<std::uint64_t> queues_made = 0;

/// Gives null if the driver does not describe the queue.
std::shared_ptr<Queue> describe_queue(cl_command_queue handle) {
  const auto device = ocl::info<cl_device_id>(driver, handle, CL_QUEUE_DEVICE);
  const auto root = device ? ocl::known_root(driver, *device) : device.error();
  if (!root) return nullptr;
  const auto flags = ocl::info<cl_command_queue_properties>(driver, handle, CL_QUEUE_PROPERTIES);
  const ocl::DeviceTraits& traits = (*root)->traits;
  auto queue = std::make_shared<Queue>();
  queue->number = ++queues_made;
  queue->device = *device;
  queue->root = *root;
  queue->place = place_of(*device);
  queue->in_order = flags && (*flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  queue->backlog = recorder::new_backlog(ocl::rules_for(traits, queue->in_order),
                                         Reader(driver, (*root)->handle, traits, {}));
  return queue;
}

cl_int release_queue(cl_command_queue handle) {
  const auto queue = hold(known_queue(handle));
  // Events are read before the release, so that they do not keep the queue alive. They are read
  // again after it, because a release may wait for the queue.
  if (queue) recorder::shielded([&] { queue->backlog->poll(); });
  const cl_int status = next.clReleaseCommandQueue(handle);
  if (queue) recorder::shielded([&] { queue->backlog->poll(); });
  return status;
}

}  // namespace

const Queue* look_up_queue(cl_command_queue handle) noexcept {
  const Queue* found = nullptr;
  recorder::shielded([&] { found = queues().get(handle).get(); });
  return found;
}

const Queue* queue_of(cl_event event) noexcept {
  cl_command_queue handle = nullptr;
  driver.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(void*), &handle, nullptr);
  return known_queue(handle);
}

void add_new_queue(cl_command_queue handle, std::optional<QueueProperties> own_properties) {
  const auto queue = describe_queue(handle);
  if (!queue) return;
  queue->own_properties = std::move(own_properties);
  // Only the reuse of its handle proves that a queue is gone: a release need not be the last one.
  if (const auto gone = queues().set(handle, queue)) gone->backlog->end_unwatched();
}

/// The queue was made by a call that the layer does not hook.
const Queue* add_unseen_queue(cl_command_queue handle) noexcept {
  const Queue* found = nullptr;
  recorder::shielded([&] {
    const auto queue = describe_queue(handle);
    if (!queue) return;
    queues().change(handle, [&](std::shared_ptr<const Queue>& known) {
      if (!known) known = queue;
      found = known.get();
    });
  });
  return found;
}

void hook_queues(Table& table) { table.clReleaseCommandQueue = release_queue; }

}  // namespace oclze::ocl_layer::timing
