#pragma once

#include <level_zero/ze_api.h>

#include <oclze/export.hpp>
#include <oclze/handle.hpp>

namespace oclze::ze {

/// Destroys an object, through the loader that the library has opened. Level Zero counts no
/// references: destroy a kernel before its module, and everything before its context.
struct OCLZE_API HandleTraits {
  static void release(ze_context_handle_t context) noexcept;
  static void release(ze_command_queue_handle_t queue) noexcept;
  static void release(ze_command_list_handle_t list) noexcept;
  static void release(ze_fence_handle_t fence) noexcept;
  static void release(ze_module_handle_t module) noexcept;
  static void release(ze_kernel_handle_t kernel) noexcept;
  static void release(ze_event_pool_handle_t pool) noexcept;
  static void release(ze_event_handle_t event) noexcept;
};

using Device = ze_device_handle_t;
using Context = Handle<ze_context_handle_t, HandleTraits>;
using Queue = Handle<ze_command_queue_handle_t, HandleTraits>;
using Fence = Handle<ze_fence_handle_t, HandleTraits>;
/// A module.
using Program = Handle<ze_module_handle_t, HandleTraits>;
using EventPool = Handle<ze_event_pool_handle_t, HandleTraits>;
using Event = Handle<ze_event_handle_t, HandleTraits>;

}  // namespace oclze::ze
