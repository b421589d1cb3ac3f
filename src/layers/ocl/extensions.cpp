#include "layers/ocl/extensions.hpp"

#include "layers/ocl/layer.hpp"
#include "layers/ocl/queues.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer {
namespace {

void* wrapped(const char* name, void* address) {
  if (address == nullptr) return nullptr;
  for (const auto find : {queue_extension, program_extension, kernel_extension,
                          shared_memory_extension, command_buffer_extension}) {
    if (void* wrapper = find(name)) return wrapper;
  }
  if (std::string_view(name).starts_with("clEnqueue")) recorder::Backlog::expose_all();
  return address;
}

}  // namespace

void* extension_for(cl_command_queue queue, const char* name) {
  void* address = nullptr;
  recorder::shielded([&] {
    if (const auto known = find_queue(queue))
      address = known->traits.platform.extension<void*>(next, name);
  });
  return address;
}

void* extension_for(cl_device_id device, const char* name) {
  cl_platform_id platform = nullptr;
  next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(void*), &platform, nullptr);
  return platform != nullptr ? ocl::Platform{platform}.extension<void*>(next, name) : nullptr;
}

void* extension_for(cl_context context, const char* name) {
  void* address = nullptr;
  recorder::shielded([&] {
    const auto devices = ocl::info<std::vector<cl_device_id>>(next, context, CL_CONTEXT_DEVICES);
    if (devices && !devices->empty()) address = extension_for(devices->front(), name);
  });
  return address;
}

void* extension_for(cl_program program, const char* name) {
  cl_context context = nullptr;
  next.clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(void*), &context, nullptr);
  return extension_for(context, name);
}

void intercept_extensions(Dispatch& table) {
  table.clGetExtensionFunctionAddress = [](const char* name) {
    return wrapped(name, next.clGetExtensionFunctionAddress(name));
  };
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    return wrapped(name, next.clGetExtensionFunctionAddressForPlatform(platform, name));
  };
}

}  // namespace oclze::ocl_layer
