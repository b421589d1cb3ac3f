#include "layers/ocl/timing/queues.hpp"

#include <map>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "device/simulated.hpp"
#include "layers/ocl/timing/device_places.hpp"
#include "layers/ocl/timing/hooks.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::timing {
namespace {

/// An entry stays until its handle is reused, as a queue's events may outlive it.
struct Queues {
  ForkSafeMutex mutex;
  std::map<cl_command_queue, std::shared_ptr<const Queue>> by_handle;
  std::atomic<std::uint64_t> last_number = 0;
};

/// Gives null if the driver does not describe the queue.
std::shared_ptr<Queue> describe_queue(cl_command_queue handle) {
  const auto device = ocl::info<cl_device_id>(driver, handle, CL_QUEUE_DEVICE);
  const auto traits = device ? ocl::device_traits(driver, *device) : device.error();
  if (!traits) return nullptr;
  const auto flags = ocl::info<cl_command_queue_properties>(driver, handle, CL_QUEUE_PROPERTIES);
  const bool in_order = flags && (*flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  auto queue = std::make_shared<Queue>();
  queue->number = ++immortal<Queues>().last_number;
  queue->device = *device;
  queue->traits = *traits;
  queue->place = place_of(*device);
  queue->simulated = is_simulated(traits->identity);
  queue->in_order = in_order;
  queue->backlog = std::make_shared<recorder::BacklogOf<EventReader>>(0, *device, *traits);
  queue->graph = std::make_shared<CommandGraph>(*device, *traits, in_order, queue->backlog);
  queue->uses_graph = !queue->simulated && (!in_order || traits->identity.intel_gpu());
  return queue;
}

cl_int release_queue(cl_command_queue handle) {
  const auto queue = known_queue(handle);
  // Events are read before the release, so that they do not keep the queue alive. They are read
  // again after it, because a release may wait for the queue.
  if (queue) recorder::shielded([&] { queue->backlog->collect(true); });
  const cl_int status = next.clReleaseCommandQueue(handle);
  if (!queue) return status;
  recorder::shielded([&] {
    queue->backlog->retire();
    if (queue->uses_graph) queue->graph->queue_released();
  });
  return status;
}

}  // namespace

std::shared_ptr<const Queue> known_queue(cl_command_queue handle) {
  auto& queues = immortal<Queues>();
  const std::lock_guard lock(queues.mutex);
  const auto found = queues.by_handle.find(handle);
  return found != queues.by_handle.end() ? found->second : nullptr;
}

std::optional<CommandGraph::Link> find_in_graph(cl_event event) {
  cl_command_queue handle = nullptr;
  driver.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(void*), &handle, nullptr);
  const auto queue = known_queue(handle);
  return queue && queue->uses_graph ? queue->graph->find(event) : std::nullopt;
}

void add_new_queue(cl_command_queue handle, std::optional<QueueProperties> own_properties) {
  const auto queue = describe_queue(handle);
  if (!queue) return;
  queue->own_properties = std::move(own_properties);
  auto& queues = immortal<Queues>();
  std::unique_lock lock(queues.mutex);
  QueueCache::forget_all();
  const auto gone = std::exchange(queues.by_handle[handle], queue);
  lock.unlock();
  // Only the reuse of its handle proves that a queue is gone: a release need not be the last one.
  if (gone) gone->backlog->unwatched().end_all();
}

const Queue* look_up_queue(cl_command_queue handle) noexcept {
  const Queue* found = known_queue(handle).get();
  if (found != nullptr) return found;
  recorder::shielded([&] {  // The queue was made by a call that the layer does not hook.
    const auto queue = describe_queue(handle);
    if (!queue) return;
    auto& queues = immortal<Queues>();
    const std::lock_guard lock(queues.mutex);
    found = queues.by_handle.emplace(handle, queue).first->second.get();
  });
  return found;
}

void hook_queues(Table& table) { table.clReleaseCommandQueue = release_queue; }

}  // namespace oclze::ocl_layer::timing
