#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "layers/common/backlog.hpp"
#include "layers/common/handle_cache.hpp"
#include "layers/ocl/event_reader.hpp"
#include "ocl/device.hpp"

namespace oclze::ocl_layer {

using QueueProperties = std::vector<cl_queue_properties>;

/// What the layer knows about one of the program's queues.
struct Queue : std::enable_shared_from_this<Queue> {
  /// Never reused, unlike a handle.
  std::uint64_t number;
  cl_device_id device;
  ocl::DeviceTraits traits;
  bool simulated;
  std::shared_ptr<recorder::BacklogOf<EventReader>> backlog;
  /// Set if we turned profiling on: the property list that the program gave, which may be empty.
  std::optional<QueueProperties> own_properties;
  /// The last reading of the host's clock around an enqueue, and the tick that it was taken in.
  mutable std::atomic<std::uint64_t> recent_ns = 0;
  mutable std::atomic<std::uint64_t> recent_tick = 0;
};

using QueueCache = recorder::HandleCache<cl_command_queue, const Queue*>;
const Queue* look_up_queue(cl_command_queue handle) noexcept;

/// Null for a handle that is no queue.
inline std::shared_ptr<const Queue> find_queue(cl_command_queue handle) noexcept {
  const Queue* found = QueueCache::get(handle, [&] { return look_up_queue(handle); });
  return found != nullptr ? found->weak_from_this().lock() : nullptr;
}

/// As `find_queue`, but null for one that we have not met, and no driver is asked.
std::shared_ptr<const Queue> known_queue(cl_command_queue handle);

void add_new_queue(cl_command_queue handle, std::optional<QueueProperties> own_properties);

}  // namespace oclze::ocl_layer
