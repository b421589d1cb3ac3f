// On the stand-in, its nth timed command takes n times 10 us. It also runs on a simulated GPU.

#include "programs/ze_app.hpp"

#include <csignal>
#include <cstdio>
#include <fstream>
#include <thread>
#include <vector>

namespace ze_app {
namespace {

/// 100 launches. The last ones reuse an event, and print its timestamps.
void immediate() {
  ze_command_list_handle_t list = immediate_list();
  ze_event_handle_t plain = new_event(0);
  ze_event_handle_t stamped = new_event(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP);
  for (int i = 0; i < 95; ++i)
    zeCommandListAppendLaunchKernel(list, kernel, &groups, nullptr, 0, nullptr);
  zeCommandListAppendLaunchCooperativeKernel(list, kernel, &groups, nullptr, 0, nullptr);
  zeCommandListAppendLaunchKernel(list, kernel, &groups, plain, 0, nullptr);
  for (int i = 0; i < 3; ++i) {
    zeCommandListAppendLaunchKernel(list, kernel, &groups, stamped, 1, &plain);
    ze_kernel_timestamp_result_t ticks{};
    zeEventHostSynchronize(stamped, UINT64_MAX);
    zeEventQueryKernelTimestamp(stamped, &ticks);
    std::printf("ticks %lu\n", ticks.global.kernelEnd - ticks.global.kernelStart);
    zeEventHostReset(stamped);
  }
}

/// On an in-order list: 3 launches, of which the last is waited for through its own event.
void in_order() {
  ze_command_list_handle_t list = immediate_list(2);
  ze_event_handle_t event = new_event(0);
  for (int i = 1; i <= 3; ++i)
    zeCommandListAppendLaunchKernel(list, kernel, &groups, i == 3 ? event : nullptr, 0, nullptr);
  zeEventHostSynchronize(event, UINT64_MAX);
  std::printf("printed %zu\n", standin::ze::observed().kernels_printed);
}

void cooperative() {
  ze_command_queue_handle_t queue = new_queue();
  ze_command_list_handle_t list = regular_list();
  zeCommandListAppendLaunchCooperativeKernel(list, kernel, &groups, nullptr, 0, nullptr);
  zeCommandListClose(list);
  std::printf("status %d\n", zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr));
  zeCommandQueueSynchronize(queue, UINT64_MAX);
}

/// 2 launches, executed 3 times and waited for with a fence; then, after a reset, 1 more.
void regular(bool in_turn) {
  const ze_fence_desc_t unsignalled{ZE_STRUCTURE_TYPE_FENCE_DESC};
  ze_command_queue_handle_t queue = new_queue();
  ze_command_list_handle_t list = regular_list();
  ze_fence_handle_t fence = nullptr;
  zeFenceCreate(queue, &unsignalled, &fence);

  ze_event_handle_t event = new_event(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP);
  for (int i = 0; i < 2; ++i) {
    zeCommandListAppendLaunchKernel(list, kernel, &groups, event, 0, nullptr);
    zeCommandListAppendEventReset(list, event);
  }
  zeCommandListClose(list);
  for (int i = 1; i <= 3; ++i) {
    zeCommandQueueExecuteCommandLists(queue, 1, &list, i == 3 ? fence : nullptr);
    if (in_turn) zeCommandQueueSynchronize(queue, UINT64_MAX);
  }
  zeFenceHostSynchronize(fence, UINT64_MAX);
  zeCommandListReset(list);
  zeCommandListAppendLaunchKernel(list, kernel, &groups, nullptr, 0, nullptr);
  zeCommandListClose(list);
  zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr);
  zeCommandQueueSynchronize(queue, UINT64_MAX);
  zeCommandListDestroy(list);
}

/// Waits for a fill whose list cannot end. Then resets its event on the device, for a launch to
/// use.
void partial() {
  ze_command_queue_handle_t queue = new_queue();
  ze_command_list_handle_t list = regular_list();
  ze_event_handle_t event = new_event(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP);
  ze_event_handle_t never = new_event(0);
  zeCommandListAppendMemoryFill(list, memory, &groups, 4, 64, event, 0, nullptr);
  zeCommandListAppendWaitOnEvents(list, 1, &never);
  zeCommandListClose(list);
  zeCommandQueueExecuteCommandLists(queue, 1, &list, nullptr);
  zeEventHostSynchronize(event, UINT64_MAX);

  ze_event_handle_t done = new_event(0);
  list = immediate_list();
  zeCommandListAppendEventReset(list, event);
  zeCommandListAppendLaunchKernel(list, kernel, &groups, event, 0, nullptr);
  zeCommandListAppendBarrier(list, done, 0, nullptr);
  zeEventHostSynchronize(done, UINT64_MAX);
  ze_kernel_timestamp_result_t ticks{};
  zeEventQueryKernelTimestamp(event, &ticks);
  std::printf("ticks %lu\n", ticks.global.kernelEnd - ticks.global.kernelStart);
}

void transfers() {
  static std::array<char, 512> host;
  const ze_image_desc_t shape{ZE_STRUCTURE_TYPE_IMAGE_DESC,     nullptr, 0, ZE_IMAGE_TYPE_2D,
                              {ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8}, 8,       4, 1};
  ze_image_handle_t image = nullptr;
  zeImageCreate(context, device, &shape, &image);
  ze_command_list_handle_t list = immediate_list();
  ze_event_handle_t done = new_event(0);
  zeCommandListAppendMemoryCopy(list, memory, host.data(), 100, nullptr, 0, nullptr);
  zeCommandListAppendMemoryFill(list, memory, host.data(), 4, 400, nullptr, 0, nullptr);
  zeCommandListAppendImageCopyFromMemory(list, image, host.data(), nullptr, nullptr, 0, nullptr);
  zeCommandListAppendLaunchKernelIndirect(list, kernel, &groups, nullptr, 0, nullptr);
  zeCommandListAppendBarrier(list, done, 0, nullptr);
  zeEventHostSynchronize(done, UINT64_MAX);
}

/// Links two modules as SYCL does. The descriptor's own input is garbage, which the extension
/// allows.
void link_modules(const char* other_file) {
  std::ifstream file(other_file);
  const std::vector<std::uint8_t> other(std::istreambuf_iterator<char>(file), {});
  const auto first = oclze::test::spirv_kernels();
  const std::uint8_t* modules[] = {other.data(), first.data()};
  const std::size_t sizes[] = {other.size(), first.size()};
  const char* flags[] = {"", "-ze-opt-level=1"};
  const std::uint32_t id = 7;
  const int five = 5;
  const void* value = &five;
  const ze_module_constants_t second_constants{1, &id, &value};
  const ze_module_constants_t* constants[] = {nullptr, &second_constants};
  const ze_module_program_exp_desc_t linked{
      ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC, nullptr, 2, sizes, modules, flags, constants};
  const ze_module_desc_t code{ZE_STRUCTURE_TYPE_MODULE_DESC, &linked, ZE_MODULE_FORMAT_IL_SPIRV,
                              std::size_t{1} << 40, other.data()};
  ze_module_handle_t module = nullptr;
  std::printf("linked %d\n", zeModuleCreate(context, device, &code, &module, nullptr));
}

/// Launches once in each of: a thread, its key's destructor, main, and an exit handler.
[[noreturn]] void launch_while_ending() {
  static ze_command_list_handle_t list = immediate_list();
  static constexpr auto launch = [](auto...) {
    zeCommandListAppendLaunchKernel(list, kernel, &groups, nullptr, 0, nullptr);
  };
  std::thread([] {
    launch();
    pthread_key_t key{};
    pthread_key_create(&key, launch);
    pthread_setspecific(key, list);
  }).join();
  launch();
  std::atexit(launch);
  std::exit(0);
}

}  // namespace
}  // namespace ze_app

int main(int /*argc*/, char** argv) {
  using namespace ze_app;
  const std::string job = argv[1];
  for (std::uint64_t n = 1; n <= 100; ++n) standin::ze::script().durations.push_back(n * 192);
  standin::ze::script().now = 0xFFFFF000;
  set_up(job == "dlsym" ? init_by_name() : zeInit, job == "tiles" ? 1 : 0);
  if (job == "immediate" || job == "tiles" || job == "dlsym") immediate();
  if (job == "regular" || job == "overlapping") regular(job == "regular");
  if (job == "in-order") in_order();
  if (job == "cooperative") cooperative();
  if (job == "partial") partial();
  if (job == "link") link_modules(argv[2]);
  if (job == "transfers") transfers();
  if (job == "ending") launch_while_ending();
  run_event_job(job);
  run_capture_job(job);
  for (const auto& violation : standin::ze::observed().violations) std::puts(violation.c_str());
  // A simulated GPU's waits return at once, so a capture is whole only after an exit.
  if (job.starts_with("capture-") && std::getenv("ZE_ENABLE_ALT_DRIVERS") == nullptr) return 0;
  // Whatever it has waited for must be in the recording by now.
  std::fflush(stdout);
  std::raise(SIGKILL);
}
