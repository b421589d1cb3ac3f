#pragma once

#include <oclze/ze/command_list.hpp>

namespace oclze::ze {

/// Where work is sent, under the name that both APIs share.
using Stream = CommandList;

/// An immediate list.
inline Result<Stream> create_stream(ze_context_handle_t context, ze_device_handle_t device,
                                    StreamOrder order = StreamOrder::in_order,
                                    StreamProfiling profiling = StreamProfiling::on) {
  return create_command_list(context, device, ListKind::immediate, order, profiling);
}

/// Waits for all that has been appended to an immediate list.
OCLZE_API Result<void> finish(CommandList& list);

/// Waits for all that has been executed on the queue.
OCLZE_API Result<void> finish(ze_command_queue_handle_t queue);

}  // namespace oclze::ze
