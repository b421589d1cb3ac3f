#pragma once

// The objects that all of ze_app's jobs use.

#include <dlfcn.h>

#include <array>
#include <string>

#include <level_zero/ze_api.h>

#include "standin/ze/script.hpp"
#include "support/spirv_kernels.hpp"

namespace ze_app {

inline constexpr ze_group_count_t groups{4, 1, 1};

inline ze_driver_handle_t driver;
inline ze_device_handle_t device;
inline ze_context_handle_t context;
inline ze_module_handle_t kernels_module;
inline ze_kernel_handle_t kernel;
inline void* memory;
inline std::uint32_t ordinal = 0;

inline ze_event_handle_t new_event(ze_event_pool_flags_t flags) {
  const ze_event_pool_desc_t one{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                 flags | ZE_EVENT_POOL_FLAG_HOST_VISIBLE, 1};
  const ze_event_desc_t first{ZE_STRUCTURE_TYPE_EVENT_DESC};
  ze_event_pool_handle_t pool = nullptr;
  ze_event_handle_t event = nullptr;
  zeEventPoolCreate(context, &one, 0, nullptr, &pool);
  zeEventCreate(pool, &first, &event);
  return event;
}

/// As oneDNN and the static loader find it.
inline auto* init_by_name() {
  return reinterpret_cast<decltype(&zeInit)>(
      dlsym(dlopen("libze_loader.so.1", RTLD_LAZY), "zeInit"));
}

inline void set_up(decltype(&zeInit) init, std::size_t which) {
  std::array<ze_device_handle_t, 2> devices{};
  std::uint32_t count = 1;
  init(ZE_INIT_FLAG_GPU_ONLY);
  zeDriverGet(&count, &driver);
  count = static_cast<std::uint32_t>(which + 1);
  zeDeviceGet(driver, &count, devices.data());
  device = devices[which];
  std::array<ze_command_queue_group_properties_t, 2> queue_groups{};
  queue_groups.fill({ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES});
  count = 2;
  zeDeviceGetCommandQueueGroupProperties(device, &count, queue_groups.data());
  if ((queue_groups[0].flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE) == 0) ordinal = 1;

  const auto spirv = oclze::test::spirv_kernels();
  const ze_context_desc_t plain{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
  const ze_module_desc_t code{ZE_STRUCTURE_TYPE_MODULE_DESC, nullptr, ZE_MODULE_FORMAT_IL_SPIRV,
                              spirv.size(), spirv.data()};
  const ze_kernel_desc_t named{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, "reverse"};
  const ze_device_mem_alloc_desc_t on_device{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
  zeContextCreate(driver, &plain, &context);
  zeModuleCreate(context, device, &code, &kernels_module, nullptr);
  zeKernelCreate(kernels_module, &named, &kernel);
  zeMemAllocDevice(context, &on_device, 4096, 64, device, &memory);
  zeKernelSetArgumentValue(kernel, 0, sizeof memory, &memory);
  zeKernelSetGroupSize(kernel, 16, 1, 1);
}

inline ze_command_queue_desc_t queue_description() {
  return {ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC, nullptr, ordinal, 0, 0,
          ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
}

inline ze_command_list_handle_t immediate_list(ze_command_queue_flags_t flags = 0) {
  auto description = queue_description();
  description.flags = flags;
  ze_command_list_handle_t list = nullptr;
  zeCommandListCreateImmediate(context, device, &description, &list);
  return list;
}

inline ze_command_queue_handle_t new_queue() {
  const auto description = queue_description();
  ze_command_queue_handle_t queue = nullptr;
  zeCommandQueueCreate(context, device, &description, &queue);
  return queue;
}

inline ze_command_list_handle_t regular_list(ze_command_list_flags_t flags = 0) {
  const ze_command_list_desc_t in_group{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC, nullptr, ordinal,
                                        flags};
  ze_command_list_handle_t list = nullptr;
  zeCommandListCreate(context, device, &in_group, &list);
  return list;
}

/// Runs the job of this name, if it is one of those about events, graphs and whole lists.
void run_event_job(const std::string& job);

/// Runs the job of this name, if it starts with "capture-".
void run_capture_job(const std::string& job);

}  // namespace ze_app
