#include <oclze/ze/memory.hpp>

#include "base/transfers.hpp"
#include "ze/status.hpp"

namespace oclze::ze {
namespace {

Result<void> allocate_usm(const Dispatch& ze, ze_context_handle_t context,
                          ze_device_handle_t device, MemoryKind kind, std::size_t bytes,
                          void** address) {
  // OpenCL's allocations suit its widest type, and so do these.
  constexpr std::size_t alignment = 128;
  const ze_device_mem_alloc_desc_t on_device{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
  const ze_host_mem_alloc_desc_t on_host{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
  if (kind == MemoryKind::host)
    return OCLZE_ZE_CALL(ze, zeMemAllocHost, context, &on_host, bytes, alignment, address);
  if (kind == MemoryKind::device)
    return OCLZE_ZE_CALL(ze, zeMemAllocDevice, context, &on_device, bytes, alignment, device,
                         address);
  return OCLZE_ZE_CALL(ze, zeMemAllocShared, context, &on_device, &on_host, bytes, alignment,
                       device, address);
}

}  // namespace

Usm& Usm::operator=(Usm&& other) noexcept {
  Usm taken(std::move(other));
  std::swap(context_, taken.context_);
  std::swap(address_, taken.address_);
  std::swap(size_, taken.size_);
  return *this;
}

Usm::~Usm() {
  if (address_ == nullptr) return;
  const Dispatch& ze = loader().dispatch;
  const ze_memory_free_ext_desc_t after_use{
      .stype = ZE_STRUCTURE_TYPE_MEMORY_FREE_EXT_DESC,
      .freePolicy = ZE_DRIVER_MEMORY_FREE_POLICY_EXT_FLAG_BLOCKING_FREE};
  // A driver need not have the extension.
  if (ze.zeMemFreeExt(context_, &after_use, address_) != ZE_RESULT_SUCCESS)
    ze.zeMemFree(context_, address_);
}

Result<Memory> create_buffer(ze_context_handle_t context, ze_device_handle_t device,
                             std::size_t bytes) {
  return allocate(context, device, MemoryKind::device, bytes);
}

Result<Usm> allocate(ze_context_handle_t context, ze_device_handle_t device, MemoryKind kind,
                     std::size_t bytes) {
  return with_loader([&](const Dispatch& ze) -> Result<Usm> {
    OCLZE_TRY(require(context, "context"));
    OCLZE_TRY(require(device, "device"));
    OCLZE_TRY(check_allocation(kind, bytes));
    void* address = nullptr;
    auto allocated = allocate_usm(ze, context, device, kind, bytes, &address);
    if (!allocated) return allocation_error(kind, bytes, std::move(allocated).error());
    return Usm(context, address, bytes);
  });
}

Result<MemoryKind> pointer_kind(ze_context_handle_t context, const void* address) {
  return with_loader([&](const Dispatch& ze) -> Result<MemoryKind> {
    OCLZE_TRY(require(context, "context"));
    if (address == nullptr) return MemoryKind::other;
    ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
    ze_device_handle_t device = nullptr;
    OCLZE_TRY(OCLZE_ZE_CALL(ze, zeMemGetAllocProperties, context, address, &properties, &device));
    switch (properties.type) {
      case ZE_MEMORY_TYPE_DEVICE: return MemoryKind::device;
      case ZE_MEMORY_TYPE_HOST: return MemoryKind::host;
      case ZE_MEMORY_TYPE_SHARED: return MemoryKind::shared;
      default: return MemoryKind::other;
    }
  });
}

}  // namespace oclze::ze
