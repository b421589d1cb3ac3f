// A function that the program looks up by name bypasses the loader's table. To keep it in the
// chain, the lookup gives the program the address of the outermost hook.

#include "layers/ocl/chain.hpp"
#include "layers/ocl/extensions.hpp"

namespace oclze::ocl_layer::lookup {
namespace {

Table next;

/// A function that no feature hooks keeps the driver's own address.
void* hooked(const char* name, void* drivers_address) {
  if (drivers_address == nullptr) return nullptr;
  void* outermost = find_slot(next.by_name, name);
  return outermost != find_slot(drivers_extensions(), name) ? outermost : drivers_address;
}

}  // namespace

void add_to(Table& table) {
  next = table;
  table.clGetExtensionFunctionAddress = [](const char* name) {
    return hooked(name, next.clGetExtensionFunctionAddress(name));
  };
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    return hooked(name, next.clGetExtensionFunctionAddressForPlatform(platform, name));
  };
}

}  // namespace oclze::ocl_layer::lookup
