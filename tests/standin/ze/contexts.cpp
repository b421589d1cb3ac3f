

#include "standin/ze/objects.hpp"

namespace standin::ze {
namespace {

struct Allocation : Object {
  Allocation(Object* context, std::size_t size, ze_memory_type_t memory_type)
      : Object(context), bytes(size), type(memory_type) {}
  std::vector<char> bytes;
  ze_memory_type_t type;
};

/// By their first byte, highest first.
std::map<const char*, Allocation*, std::greater<>>& allocations() {
  static auto* const instance = new std::map<const char*, Allocation*, std::greater<>>();
  return *instance;
}

Allocation* allocation_at(const void* address) {
  const auto* byte = static_cast<const char*>(address);
  const auto found = allocations().lower_bound(byte);
  const bool inside =
      found != allocations().end() && byte < found->first + found->second->bytes.size();
  return inside ? found->second : nullptr;
}

ze_result_t allocate(ze_context_handle_t context, size_t size, ze_memory_type_t type,
                     void** memory) {
  if (size == 0) return ZE_RESULT_ERROR_UNSUPPORTED_SIZE;
  auto* allocation = new Allocation(context, size, type);
  allocations()[allocation->bytes.data()] = allocation;
  *memory = allocation->bytes.data();
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeContextCreate(ze_driver_handle_t /*driver*/, const ze_context_desc_t* /*description*/,
                            ze_context_handle_t* context) {
  STANDIN_ENTER();
  *context = new _ze_context_handle_t();
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeMemAllocHost(ze_context_handle_t context,
                           const ze_host_mem_alloc_desc_t* /*description*/, size_t size,
                           size_t /*alignment*/, void** memory) {
  STANDIN_ENTER();
  return allocate(context, size, ZE_MEMORY_TYPE_HOST, memory);
}

ze_result_t zeMemAllocDevice(ze_context_handle_t context,
                             const ze_device_mem_alloc_desc_t* /*description*/, size_t size,
                             size_t /*alignment*/, ze_device_handle_t /*device*/, void** memory) {
  STANDIN_ENTER();
  return allocate(context, size, ZE_MEMORY_TYPE_DEVICE, memory);
}

ze_result_t zeMemGetAllocProperties(ze_context_handle_t /*context*/, const void* address,
                                    ze_memory_allocation_properties_t* properties,
                                    ze_device_handle_t* /*device*/) {
  STANDIN_ENTER();
  const Allocation* allocation = allocation_at(address);
  cleared(properties).type = allocation != nullptr ? allocation->type : ZE_MEMORY_TYPE_UNKNOWN;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeImageCreate(ze_context_handle_t context, ze_device_handle_t /*device*/,
                          const ze_image_desc_t* description, ze_image_handle_t* image) {
  STANDIN_ENTER();
  *image = new _ze_image_handle_t(context);
  (*image)->pixels.resize(4 * description->width * description->height * description->depth);
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeSamplerCreate(ze_context_handle_t context, ze_device_handle_t /*device*/,
                            const ze_sampler_desc_t* /*description*/,
                            ze_sampler_handle_t* sampler) {
  STANDIN_ENTER();
  *sampler = new _ze_sampler_handle_t(context);
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeMemFree(ze_context_handle_t /*context*/, void* memory) {
  const std::lock_guard lock(mutex());
  const auto entry = allocations().extract(static_cast<const char*>(memory));
  return entry ? destroy(entry.mapped()) : ZE_RESULT_ERROR_INVALID_ARGUMENT;
}

}  // namespace

std::vector<Object*> allocations_at(std::initializer_list<const void*> addresses) {
  std::vector<Object*> found;
  for (const void* address : addresses) {
    if (Allocation* allocation = allocation_at(address)) found.push_back(allocation);
  }
  return found;
}

}  // namespace standin::ze

STANDIN_TABLE(zeGetContextProcAddrTable, ze_context_dditable_t) {
  table.pfnCreate = standin::ze::zeContextCreate;
  table.pfnDestroy = standin::ze::destroy;
}

STANDIN_TABLE(zeGetMemProcAddrTable, ze_mem_dditable_t) {
  table.pfnAllocHost = standin::ze::zeMemAllocHost;
  table.pfnAllocDevice = standin::ze::zeMemAllocDevice;
  table.pfnGetAllocProperties = standin::ze::zeMemGetAllocProperties;
  table.pfnFree = standin::ze::zeMemFree;
}

STANDIN_TABLE(zeGetSamplerProcAddrTable, ze_sampler_dditable_t) {
  table.pfnCreate = standin::ze::zeSamplerCreate;
  table.pfnDestroy = standin::ze::destroy;
}

STANDIN_TABLE(zeGetImageProcAddrTable, ze_image_dditable_t) {
  table.pfnCreate = standin::ze::zeImageCreate;
  table.pfnDestroy = standin::ze::destroy;
}
