// Extension functions pass by the loader's table, so the program is given our wrapper's address.

#include "ocl_layer/layer.hpp"
#include "recorder/backlog.hpp"

namespace oclze::ocl_layer {
namespace {

void* wrapped(const char* name, void* drivers_own) {
  if (drivers_own == nullptr) return nullptr;
  for (const auto find : {queue_extension, shared_memory_extension, command_buffer_extension}) {
    if (void* wrapper = find(name)) return wrapper;
  }
  if (std::string_view(name).starts_with("clEnqueue")) recorder::Backlog::expose_all();
  return drivers_own;
}

}  // namespace

void intercept_extensions(Dispatch& table) {
  table.clGetExtensionFunctionAddress = [](const char* name) {
    return wrapped(name, next.clGetExtensionFunctionAddress(name));
  };
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    return wrapped(name, next.clGetExtensionFunctionAddressForPlatform(platform, name));
  };
}

}  // namespace oclze::ocl_layer
