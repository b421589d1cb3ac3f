#pragma once

#include "ze/pools.hpp"

namespace oclze::ze {

/// A list of one barrier, executed right after a regular list. Its event says that all of that list
/// is over, including the commands that we know nothing of.
struct EndMarker {
  static Result<std::shared_ptr<EndMarker>> create(Pool<TimestampEvents>& pool,
                                                   std::uint32_t ordinal);

  EventLease event;
  Owned<ze_command_list_handle_t> list;
};

}  // namespace oclze::ze
