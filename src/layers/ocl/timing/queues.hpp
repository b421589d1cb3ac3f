#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "layers/common/backlog.hpp"
#include "layers/common/handle_cache.hpp"
#include "layers/ocl/timing/command_graph.hpp"
#include "ocl/device.hpp"

namespace oclze::ocl_layer::timing {

using QueueProperties = std::vector<cl_queue_properties>;

/// What the layer knows about one of the program's queues.
struct Queue : std::enable_shared_from_this<Queue> {
  /// A queue's number is never reused, unlike its handle.
  std::uint64_t number;
  cl_device_id device;
  ocl::DeviceTraits traits;
  trace::DevicePlace place;
  bool simulated;
  bool in_order;
  /// A queue's commands go to its backlog, or to its graph once `uses_graph` is set. A queue that
  /// waits for a command in a graph must go on in one, so that a wait for it leads there.
  std::shared_ptr<recorder::BacklogOf<EventReader>> backlog;
  std::shared_ptr<CommandGraph> graph;
  mutable std::atomic<bool> uses_graph = false;
  /// If the layer turned profiling on, this is the program's property list, which may be empty.
  std::optional<QueueProperties> own_properties;
  /// The last reading of the host's clock around an enqueue, and the tick that it was taken in.
  mutable std::atomic<std::uint64_t> recent_ns = 0;
  mutable std::atomic<std::uint64_t> recent_tick = 0;
};

using QueueCache = recorder::HandleCache<cl_command_queue, const Queue*>;
const Queue* look_up_queue(cl_command_queue handle) noexcept;

/// Gives null for a handle that is not a queue.
[[gnu::always_inline]] inline std::shared_ptr<const Queue> find_queue(
    cl_command_queue handle) noexcept {
  const Queue* found = QueueCache::get(handle, [&] { return look_up_queue(handle); });
  return found != nullptr ? found->weak_from_this().lock() : nullptr;
}

/// Gives null for a queue that the layer has not seen. Unlike `find_queue`, it never asks a driver.
std::shared_ptr<const Queue> known_queue(cl_command_queue handle);

/// Gives the event's place in a graph, or nothing if it has none or has been read.
std::optional<CommandGraph::Link> find_in_graph(cl_event event);

void add_new_queue(cl_command_queue handle, std::optional<QueueProperties> own_properties);

}  // namespace oclze::ocl_layer::timing
