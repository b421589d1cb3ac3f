#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "ocl/pending_event.hpp"
#include "recorder/backlog.hpp"

namespace oclze::ocl_layer {

struct PendingCommand {
  trace::Slot slot;
  std::shared_ptr<ocl::DeviceClock> clock;
  ocl::PendingEvent event;

  bool collect() {
    ProfileRecord outcome;
    if (!event.collect(outcome)) return false;
    recorder::finish(slot, outcome);
    return true;
  }
};

/// What the layer knows about one of the program's queues.
struct Queue {
  /// Never reused, unlike a handle.
  std::uint64_t number;
  cl_device_id device;
  ocl::DeviceTraits traits;
  bool simulated;
  /// One a queue, so that threads with their own queues share no lock.
  std::shared_ptr<ocl::DeviceClock> clock;
  std::shared_ptr<recorder::BacklogOf<PendingCommand>> backlog;
  /// Set if we turned profiling on: the property list that the program gave, which may be empty.
  std::optional<std::vector<cl_queue_properties>> own_properties;
};

/// Null for a handle that is no queue.
std::shared_ptr<const Queue> find_queue(cl_command_queue queue);

/// The driver's function for the platform that the queue is on. Null if it has none.
void* extension_for(cl_command_queue queue, const char* name);

}  // namespace oclze::ocl_layer
