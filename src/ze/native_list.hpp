#pragma once

#include "ze/owned.hpp"

namespace oclze::ze {

inline Result<Owned<ze_command_list_handle_t>> create_regular_list(
    const Dispatch& ze, ze_context_handle_t context, ze_device_handle_t device,
    std::uint32_t ordinal, ze_command_list_flags_t flags = 0) {
  const ze_command_list_desc_t description{.stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC,
                                           .commandQueueGroupOrdinal = ordinal,
                                           .flags = flags};
  return OCLZE_ZE_CREATE(ze_command_list_handle_t, ze, zeCommandListCreate, context, device,
                         &description);
}

inline Result<Owned<ze_command_list_handle_t>> create_immediate_list(
    const Dispatch& ze, ze_context_handle_t context, ze_device_handle_t device,
    std::uint32_t ordinal, ze_command_queue_mode_t mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS,
    ze_command_queue_flags_t flags = 0) {
  const ze_command_queue_desc_t description{.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                            .ordinal = ordinal,
                                            .flags = flags,
                                            .mode = mode};
  return OCLZE_ZE_CREATE(ze_command_list_handle_t, ze, zeCommandListCreateImmediate, context,
                         device, &description);
}

}  // namespace oclze::ze
