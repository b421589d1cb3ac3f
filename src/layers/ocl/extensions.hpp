#pragma once

// Extension functions pass by the loader's table, so the program is given our wrapper's address.

#include <cstddef>
#include <string_view>

#include "ocl/loader.hpp"

namespace oclze::ocl_layer {

// Our wrapper for an extension function, or null.
void* queue_extension(std::string_view name);
void* program_extension(std::string_view name);
void* kernel_extension(std::string_view name);
void* shared_memory_extension(std::string_view name);
void* command_buffer_extension(std::string_view name);

// The function of the platform that the object is on. Null if it has none.
void* extension_for(cl_command_queue queue, const char* name);
void* extension_for(cl_device_id device, const char* name);
void* extension_for(cl_context context, const char* name);
void* extension_for(cl_program program, const char* name);

/// The same, with the type of the wrapper that stands for it.
template <class Wrapper, class Object>
Wrapper* drivers_own(Wrapper* /*wrapper*/, Object object, const char* name) {
  return reinterpret_cast<Wrapper*>(extension_for(object, name));
}

/// How a function that makes an object fails.
inline std::nullptr_t refuse(cl_int* status, cl_int error) {
  if (status != nullptr) *status = error;
  return nullptr;
}

}  // namespace oclze::ocl_layer
