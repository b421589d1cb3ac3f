#include "layers/ocl/extensions.hpp"

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/recorder.hpp"
#include "layers/ocl/chain.hpp"
#include "ocl/info.hpp"
#include "ocl/platform.hpp"

namespace oclze::ocl_layer {
namespace {

/// A command buffer cannot be asked for its platform without knowing that platform.
auto& platforms_of_buffers() {
  return immortal<recorder::ByHandle<CommandBuffer, cl_platform_id>>();
}

/// The platform that a call is meant for, and the call's error if that platform cannot take it.
struct Owner {
  cl_platform_id platform;
  cl_int error;
};

cl_platform_id platform_of(cl_device_id device) {
  cl_platform_id platform = nullptr;
  if (device != nullptr)
    driver.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(void*), &platform, nullptr);
  return platform;
}

cl_platform_id platform_of(cl_context context) {
  const auto devices = ocl::info<std::vector<cl_device_id>>(driver, context, CL_CONTEXT_DEVICES);
  return devices && !devices->empty() ? platform_of(devices->front()) : nullptr;
}

// Each overload of owner_of takes the arguments of some of the extension functions.

Owner owner_of(cl_command_queue queue, auto... /*rest*/) {
  cl_device_id device = nullptr;
  driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(void*), &device, nullptr);
  return {platform_of(device), CL_INVALID_COMMAND_QUEUE};
}

Owner owner_of(cl_context context, cl_device_id device, auto... /*rest*/) {
  // Shared memory need not have a device.
  return {device != nullptr ? platform_of(device) : platform_of(context), CL_INVALID_DEVICE};
}

Owner owner_of(cl_context context, const void* /*il*/, auto... /*rest*/) {
  return {platform_of(context), CL_INVALID_CONTEXT};
}

Owner owner_of(cl_context context, void* /*memory*/) {
  return {platform_of(context), CL_INVALID_CONTEXT};
}

Owner owner_of(cl_program program, auto... /*rest*/) {
  const auto context = ocl::info<cl_context>(driver, program, CL_PROGRAM_CONTEXT);
  return {context ? platform_of(*context) : nullptr, CL_INVALID_PROGRAM};
}

Owner owner_of(CommandBuffer buffer, auto... /*rest*/) {
  return {platforms_of_buffers().get(buffer), CL_INVALID_COMMAND_BUFFER_KHR};
}

Owner owner_of(cl_uint count, const cl_command_queue* queues, const void* /*properties*/,
               cl_int* /*status*/) {
  return count > 0 && queues != nullptr ? owner_of(queues[0]) : Owner{nullptr, CL_INVALID_VALUE};
}

Owner owner_of(cl_uint count, cl_command_queue* queues, CommandBuffer buffer, auto... /*rest*/) {
  if (count == 0 || queues == nullptr) return owner_of(buffer);
  return {owner_of(queues[0]).platform, CL_INVALID_COMMAND_BUFFER_KHR};
}

template <class Function>
Function function_of(cl_platform_id platform, const char* name) {
  return platform != nullptr ? ocl::Platform{platform}.extension<Function>(driver, name) : nullptr;
}

template <auto Slot, class Return, class... Args>
Return call_on_own_platform(Args... args) {
  Owner owner{nullptr, CL_OUT_OF_HOST_MEMORY};
  recorder::shielded([&] { owner = owner_of(args...); });
  const auto function = function_of<Return (*)(Args...)>(owner.platform, name_of<Slot>);
  if (function == nullptr) return ocl::fail_with<Return>(owner.error, args...);
  const Return result = function(args...);
  if constexpr (std::is_same_v<Return, CommandBuffer>) {
    if (result != nullptr)
      recorder::shielded([&] { platforms_of_buffers().set(result, owner.platform); });
  }
  return result;
}

}  // namespace

const Extensions& drivers_extensions() {
#define OCLZE_FORWARD(function, Signature) call_on_own_platform<&Extensions::function>,
  static constexpr Extensions extensions{OCLZE_CL_EXTENSIONS(OCLZE_FORWARD)};
#undef OCLZE_FORWARD
  return extensions;
}

void* find_slot(const Extensions& extensions, std::string_view name) {
#define OCLZE_FIND(function, Signature) \
  if (name == #function) return reinterpret_cast<void*>(extensions.function);
  OCLZE_CL_EXTENSIONS(OCLZE_FIND)
#undef OCLZE_FIND
  return nullptr;
}

void* platforms_function(cl_command_queue queue, const char* name) {
  return function_of<void*>(owner_of(queue).platform, name);
}

}  // namespace oclze::ocl_layer
