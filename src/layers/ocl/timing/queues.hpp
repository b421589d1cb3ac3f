#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "layers/common/backlogs.hpp"
#include "layers/common/handle_cache.hpp"
#include "ocl/event_reader.hpp"
#include "ocl/root_devices.hpp"

namespace oclze::ocl_layer::timing {

using QueueProperties = std::vector<cl_queue_properties>;
using Reader = ocl::EventReader<recorder::RecordingSink>;

/// What the layer knows about one of the program's queues.
struct Queue : std::enable_shared_from_this<Queue> {
  /// A queue's number is never reused, unlike its handle.
  std::uint64_t number;
  cl_device_id device;
  const ocl::RootDevice* root;
  trace::DevicePlace place;
  bool in_order;
  std::shared_ptr<BacklogOf<Reader>> backlog;
  /// If the layer turned profiling on, this is the program's property list, which may be empty.
  std::optional<QueueProperties> own_properties;
  /// The position after the last barrier of an out-of-order queue, or 0.
  mutable std::atomic<std::uint64_t> barrier_end = 0;
  mutable ocl::BracketBudget brackets;
  /// The last reading of the host's clock at an enqueue.
  mutable std::atomic<std::uint64_t> recent_ns = 0;
};

const Queue* look_up_queue(cl_command_queue handle) noexcept;
[[gnu::noinline]] const Queue* add_unseen_queue(cl_command_queue handle) noexcept;

// The pointers that these give hold for as long as the program has the queue, or an event of it.

/// Gives null for a queue that the layer has not seen. It never asks a driver.
[[gnu::always_inline]] inline const Queue* known_queue(cl_command_queue handle) noexcept {
  return recorder::remembered(recorder::Fact::queue, handle, [=] { return look_up_queue(handle); });
}

/// Gives null for a handle that is not a queue.
[[gnu::always_inline]] inline const Queue* find_queue(cl_command_queue handle) noexcept {
  const Queue* known = known_queue(handle);
  return known != nullptr ? known : add_unseen_queue(handle);
}

/// Gives null for a user event.
const Queue* queue_of(cl_event event) noexcept;

/// Keeps a queue through a call in which the program's callbacks may release it.
inline std::shared_ptr<const Queue> hold(const Queue* queue) {
  return queue != nullptr ? queue->weak_from_this().lock() : nullptr;
}

void add_new_queue(cl_command_queue handle, std::optional<QueueProperties> own_properties);

}  // namespace oclze::ocl_layer::timing
