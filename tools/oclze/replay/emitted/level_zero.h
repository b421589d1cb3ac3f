// The Level Zero calls behind main.c.

#include <level_zero/ze_api.h>

#include "common.h"

ze_driver_handle_t driver;
ze_device_handle_t device;
ze_context_handle_t context;
ze_command_list_handle_t list;
ze_kernel_handle_t kernel;

ze_device_properties_t properties_of(ze_device_handle_t handle) {
  ze_device_properties_t properties = {.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
  CHECK(zeDeviceGetProperties(handle, &properties));
  return properties;
}

uint32_t compute_ordinal(void) {
  ze_command_queue_group_properties_t groups[16];
  uint32_t count = 0;
  CHECK(zeDeviceGetCommandQueueGroupProperties(device, &count, NULL) || count > 16);
  for (uint32_t i = 0; i < count; ++i)
    groups[i] = (ze_command_queue_group_properties_t){
        .stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES};
  CHECK(zeDeviceGetCommandQueueGroupProperties(device, &count, groups));
  uint32_t ordinal = 0;
  while (ordinal + 1 < count &&
         !(groups[ordinal].flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE))
    ++ordinal;
  return ordinal;
}

// Takes the first driver's first device with this in its name, or else its first device.
void open_device(const char* part) {
  ze_device_handle_t devices[64];
  uint32_t count = 1;
  CHECK(zeInit(0));
  CHECK(zeDriverGet(&count, &driver));
  count = 0;
  CHECK(zeDeviceGet(driver, &count, NULL) || count == 0 || count > 64);
  CHECK(zeDeviceGet(driver, &count, devices));
  device = devices[0];
  for (uint32_t i = count; i-- > 0;) {
    const ze_device_properties_t properties = properties_of(devices[i]);
    if (strstr(properties.name, part) != NULL) device = devices[i];
  }
  const ze_device_properties_t chosen = properties_of(device);
  printf("Running on %s\n", chosen.name);
  fflush(stdout);
  const ze_context_desc_t plain = {.stype = ZE_STRUCTURE_TYPE_CONTEXT_DESC};
  const ze_command_queue_desc_t waiting = {.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                           .ordinal = compute_ordinal(),
                                           .mode = ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS};
  CHECK(zeContextCreate(driver, &plain, &context));
  CHECK(zeCommandListCreateImmediate(context, device, &waiting, &list));
}

// With link options, the units are linked into one module.
void build(const char* link_options, const char* name) {
  const uint8_t* codes[UNITS];
  size_t sizes[UNITS];
  const char* options[UNITS];
  ze_module_constants_t constants[UNITS];
  const ze_module_constants_t* all_constants[UNITS];
  for (uint32_t i = 0; i < unit_count; ++i) {
    const void** values = calloc(units[i].constant_count + 1, sizeof *values);
    for (uint32_t k = 0; k < units[i].constant_count; ++k) values[k] = &units[i].constant_values[k];
    codes[i] = (const uint8_t*)units[i].code;
    sizes[i] = units[i].size + (units[i].kind == SOURCE);
    options[i] = units[i].options;
    constants[i] = (ze_module_constants_t){units[i].constant_count, units[i].constant_ids, values};
    all_constants[i] = &constants[i];
  }
  // The format of OpenCL C is Intel's own.
  const int formats[] = {3, ZE_MODULE_FORMAT_IL_SPIRV, ZE_MODULE_FORMAT_NATIVE};
  const ze_module_program_exp_desc_t linked = {ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC,
                                               NULL,
                                               unit_count,
                                               sizes,
                                               codes,
                                               options,
                                               all_constants};
  const ze_module_desc_t description = {ZE_STRUCTURE_TYPE_MODULE_DESC,
                                        link_options != NULL ? &linked : NULL,
                                        (ze_module_format_t)formats[units[0].kind],
                                        sizes[0],
                                        codes[0],
                                        options[0],
                                        all_constants[0]};
  ze_module_handle_t module = NULL;
  ze_module_build_log_handle_t log = NULL;
  const ze_result_t outcome = zeModuleCreate(context, device, &description, &module, &log);
  if (outcome != ZE_RESULT_SUCCESS) {
    static char text[1 << 20];
    size_t size = sizeof text;
    if (log != NULL) zeModuleBuildLogGetString(log, &size, text);
    fputs(text, stderr);
    fail("the build", outcome);
  }
  const ze_kernel_desc_t named = {.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC, .pKernelName = name};
  CHECK(zeKernelCreate(module, &named, &kernel));
}

void make_memory(size_t memory, enum MemoryKind kind, size_t size) {
  const ze_device_mem_alloc_desc_t on_device = {.stype = ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
  const ze_host_mem_alloc_desc_t on_host = {.stype = ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
  void* address = NULL;
  CHECK(kind == HOST_USM ? zeMemAllocHost(context, &on_host, size, 64, &address)
        : kind == SHARED_USM
            ? zeMemAllocShared(context, &on_device, &on_host, size, 64, device, &address)
            : zeMemAllocDevice(context, &on_device, size, 64, device, &address));
  memories[memory].size = size;
  memories[memory].address = address;
}

void make_image(size_t memory, size_t size, ze_image_type_t type, ze_image_format_t format,
                uint64_t width, uint32_t height, uint32_t depth, uint32_t layers) {
  const ze_image_desc_t description = {ZE_STRUCTURE_TYPE_IMAGE_DESC,
                                       NULL,
                                       ZE_IMAGE_FLAG_KERNEL_WRITE,
                                       type,
                                       format,
                                       width,
                                       height,
                                       depth,
                                       layers,
                                       0};
  ze_image_handle_t image = NULL;
  CHECK(zeImageCreate(context, device, &description, &image));
  memories[memory].size = size;
  memories[memory].handle = image;
}

void transfer(size_t memory, char* host, int to_device) {
  ze_image_handle_t image = memories[memory].handle;
  char* address = memories[memory].address;
  if (image == NULL) {
    CHECK(zeCommandListAppendMemoryCopy(list, to_device ? address : host,
                                        to_device ? host : address, memories[memory].size, NULL, 0,
                                        NULL));
  } else {
    CHECK(to_device ? zeCommandListAppendImageCopyFromMemory(list, image, host, NULL, NULL, 0, NULL)
                    : zeCommandListAppendImageCopyToMemory(list, host, image, NULL, NULL, 0, NULL));
  }
}

void set_value(uint32_t index, size_t size, void* value, const char* pointers) {
  move_pointers(value, pointers);
  CHECK(zeKernelSetArgumentValue(kernel, index, size, value));
}

void set_memory(uint32_t index, size_t memory, size_t offset, size_t size) {
  (void)size;
  void* value =
      memories[memory].handle != NULL ? memories[memory].handle : memories[memory].address + offset;
  set_value(index, sizeof value, &value, NULL);
}

void set_sampler(uint32_t index, ze_bool_t normalized, ze_sampler_address_mode_t addressing,
                 ze_sampler_filter_mode_t filter) {
  const ze_sampler_desc_t description = {ZE_STRUCTURE_TYPE_SAMPLER_DESC, NULL, addressing, filter,
                                         normalized};
  ze_sampler_handle_t sampler = NULL;
  CHECK(zeSamplerCreate(context, device, &description, &sampler));
  set_value(index, sizeof sampler, &sampler, NULL);
}

void launch(int is_cooperative, const size_t* offset, const size_t* global, const size_t* local) {
  uint32_t size[3];
  if (local == NULL) {
    CHECK(zeKernelSuggestGroupSize(kernel, global[0], global[1], global[2], size, size + 1,
                                   size + 2));
  } else {
    for (int axis = 0; axis < 3; ++axis) size[axis] = local[axis];
  }
  const ze_group_count_t groups = {global[0] / size[0], global[1] / size[1], global[2] / size[2]};
  CHECK(zeKernelSetGroupSize(kernel, size[0], size[1], size[2]));
  CHECK(zeKernelSetIndirectAccess(kernel, ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST |
                                              ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
                                              ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED));
  if (offset[0] | offset[1] | offset[2])
    CHECK(zeKernelSetGlobalOffsetExp(kernel, offset[0], offset[1], offset[2]));
  CHECK(is_cooperative
            ? zeCommandListAppendLaunchCooperativeKernel(list, kernel, &groups, NULL, 0, NULL)
            : zeCommandListAppendLaunchKernel(list, kernel, &groups, NULL, 0, NULL));
}
