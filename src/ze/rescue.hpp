#pragma once

#include <memory>
#include <vector>

#include "ze/pools.hpp"

namespace oclze::ze {

/// A small list that runs between two executions of a regular list, when the second is submitted
/// before the first is over. It saves the first one's timestamps and resets their events, on the
/// device, so that the host neither waits nor loses them.
class Rescue {
 public:
  /// A copy engine cannot save timestamps. There it only resets the events.
  static Result<std::shared_ptr<Rescue>> create(Pool<TimestampEvents>& pool, std::uint32_t ordinal,
                                                bool can_save,
                                                std::vector<ze_event_handle_t> events);

  ze_command_list_handle_t list() const { return list_.get(); }
  /// Signals once the events are free for the next execution.
  ze_event_handle_t done() const { return done_.get(); }
  /// Requires that `done` has signalled.
  Result<ze_kernel_timestamp_data_t> ticks_of(ze_event_handle_t event) const;

 private:
  /// Sorted, so that each one's slot can be found.
  std::vector<ze_event_handle_t> events_;
  EventLease done_;
  std::shared_ptr<void> saved_;
  Owned<ze_command_list_handle_t> list_;
};

}  // namespace oclze::ze
