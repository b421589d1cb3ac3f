// Each job multiplies 64 numbers by 2, 3 and 5, in three launches of "scale". It prints the last
// number, which starts as 63.

#include <cstdio>
#include <fstream>
#include <numeric>
#include <vector>

#include "programs/ze_app.hpp"

namespace ze_app {
namespace {

constexpr std::size_t count = 64;
ze_kernel_handle_t scale;
int* values;

int* new_host_numbers(std::size_t size) {
  const ze_host_mem_alloc_desc_t on_host{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
  void* start = nullptr;
  zeMemAllocHost(context, &on_host, size * sizeof(int), 64, &start);
  return static_cast<int*>(start);
}

void append_scale(ze_command_list_handle_t list, int factor, ze_event_handle_t signal = nullptr,
                  ze_event_handle_t wait = nullptr) {
  zeKernelSetArgumentValue(scale, 0, sizeof(void*), static_cast<void*>(&values));
  zeKernelSetArgumentValue(scale, 1, sizeof factor, &factor);
  zeCommandListAppendLaunchKernel(list, scale, &groups, signal, wait != nullptr ? 1 : 0, &wait);
}

/// The second launch waits for the host, which changes its input after appending it.
void scale_immediately(ze_command_list_handle_t list, ze_event_pool_flags_t flags) {
  ze_event_handle_t first = new_event(flags);
  ze_event_handle_t host = new_event(0);
  ze_event_handle_t second = new_event(flags);
  ze_event_handle_t third = new_event(flags);
  append_scale(list, 2, first);
  append_scale(list, 3, second, host);
  zeEventHostSynchronize(first, UINT64_MAX);
  values[0] = 1000;
  zeEventHostSignal(host);
  zeEventHostSynchronize(second, UINT64_MAX);
  values[1] = 7;
  append_scale(list, 5, third);
  zeEventHostSynchronize(third, UINT64_MAX);
  ze_kernel_timestamp_result_t ticks{};
  if (flags == 0) return;
  zeEventQueryKernelTimestamp(second, &ticks);
  std::printf("ticks %lu\n", ticks.global.kernelEnd - ticks.global.kernelStart);
}

/// The list has two launches, and is executed twice. The numbers are divided by 6 in between.
void scale_regularly() {
  ze_command_queue_handle_t queue = new_queue();
  ze_command_list_handle_t list = regular_list();
  append_scale(list, 2);
  zeCommandListAppendBarrier(list, nullptr, 0, nullptr);
  append_scale(list, 3);
  zeCommandListClose(list);
  for (const int factor : {5, 1}) {
    zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr);
    zeCommandQueueSynchronize(queue, UINT64_MAX);
    for (std::size_t i = 0; factor != 1 && i < count; ++i) values[i] = values[i] / 6 * factor;
  }
  zeCommandListDestroy(list);
}

/// The kernel may follow pointers. One allocation is pointed to, and another is freed meanwhile.
void scale_beside_others() {
  int* pointed_to = new_host_numbers(100);
  int* freed = new_host_numbers(200);
  *reinterpret_cast<int**>(values + count) = pointed_to + 1;
  zeKernelSetIndirectAccess(scale, ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST);
  ze_command_list_handle_t list = immediate_list();
  ze_event_handle_t host = new_event(0);
  ze_event_handle_t done = new_event(0);
  append_scale(list, 30, done, host);
  zeMemFree(context, freed);
  zeEventHostSignal(host);
  zeEventHostSynchronize(done, UINT64_MAX);
}

void scale_synchronously() {
  ze_command_queue_desc_t description = queue_description();
  description.mode = ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS;
  ze_command_list_handle_t list = nullptr;
  zeCommandListCreateImmediate(context, device, &description, &list);
  for (const int factor : {2, 3, 5}) append_scale(list, factor);
}

/// "look" takes an image, a sampler and the numbers.
void look_at_image(const char* path) {
  std::ifstream file(path);
  const std::vector<char> spirv(std::istreambuf_iterator<char>(file), {});
  const ze_module_desc_t code{ZE_STRUCTURE_TYPE_MODULE_DESC, nullptr, ZE_MODULE_FORMAT_IL_SPIRV,
                              spirv.size(), reinterpret_cast<const std::uint8_t*>(spirv.data())};
  const ze_kernel_desc_t named{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, "look"};
  const ze_image_desc_t eight_by_eight{
      .stype = ZE_STRUCTURE_TYPE_IMAGE_DESC,
      .type = ZE_IMAGE_TYPE_2D,
      .format = {ZE_IMAGE_FORMAT_LAYOUT_32, ZE_IMAGE_FORMAT_TYPE_SINT, ZE_IMAGE_FORMAT_SWIZZLE_R,
                 ZE_IMAGE_FORMAT_SWIZZLE_0, ZE_IMAGE_FORMAT_SWIZZLE_0, ZE_IMAGE_FORMAT_SWIZZLE_1},
      .width = 8,
      .height = 8,
      .depth = 1};
  const ze_sampler_desc_t clamping{ZE_STRUCTURE_TYPE_SAMPLER_DESC, nullptr,
                                   ZE_SAMPLER_ADDRESS_MODE_CLAMP};
  ze_module_handle_t module = nullptr;
  ze_kernel_handle_t look = nullptr;
  ze_image_handle_t image = nullptr;
  ze_sampler_handle_t sampler = nullptr;
  zeModuleCreate(context, device, &code, &module, nullptr);
  zeKernelCreate(module, &named, &look);
  zeImageCreate(context, device, &eight_by_eight, &image);
  zeSamplerCreate(context, device, &clamping, &sampler);
  zeKernelSetArgumentValue(look, 0, sizeof(void*), static_cast<void*>(&image));
  zeKernelSetArgumentValue(look, 1, sizeof(void*), static_cast<void*>(&sampler));
  zeKernelSetArgumentValue(look, 2, sizeof(void*), static_cast<void*>(&values));
  zeKernelSetGroupSize(look, 16, 1, 1);
  ze_command_list_handle_t list = immediate_list();
  ze_event_handle_t done = new_event(0);
  zeCommandListAppendImageCopyFromMemory(list, image, values, nullptr, nullptr, 0, nullptr);
  zeCommandListAppendBarrier(list, nullptr, 0, nullptr);
  zeCommandListAppendLaunchKernel(list, look, &groups, done, 0, nullptr);
  zeEventHostSynchronize(done, UINT64_MAX);
}

}  // namespace

void run_capture_job(const std::string& job) {
  if (!job.starts_with("capture-")) return;
  standin::ze::script().has_other_threads = true;
  standin::ze::script().durations.clear();
  const ze_kernel_desc_t named{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, "scale"};
  zeKernelCreate(kernels_module, &named, &scale);
  zeKernelSetGroupSize(scale, 16, 1, 1);
  values = new_host_numbers(2 * count) + 16;
  std::iota(values, values + count, 0);

  constexpr ze_command_queue_flags_t in_order = 2;
  if (job == "capture-immediate") scale_immediately(immediate_list(), 0);
  if (job == "capture-in-order") scale_immediately(immediate_list(in_order), 0);
  if (job == "capture-timestamps")
    scale_immediately(immediate_list(), ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP);
  if (job == "capture-regular") scale_regularly();
  if (job == "capture-synchronous") scale_synchronously();
  if (job == "capture-pointers") scale_beside_others();
  if (job == "capture-image") look_at_image("look.spv");
  std::printf("%d\n", values[count - 1]);
}

}  // namespace ze_app
