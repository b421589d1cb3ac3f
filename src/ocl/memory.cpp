#include <oclze/ocl/memory.hpp>

#include "base/transfers.hpp"
#include "ocl/owned.hpp"
#include "ocl/usm.hpp"

namespace oclze::ocl {

struct UsmAccess {
  static Usm wrap(Context context, void* address, std::size_t size) {
    Usm memory;
    memory.address_ = {address, Usm::Free{std::move(context)}};
    memory.size_ = size;
    return memory;
  }
};

namespace {

Result<void*> allocate_usm(const Dispatch& cl, cl_context context, cl_device_id device,
                           MemoryKind kind, std::size_t bytes) {
  const char* call = kind == MemoryKind::host     ? "clHostMemAllocINTEL"
                     : kind == MemoryKind::shared ? "clSharedMemAllocINTEL"
                                                  : "clDeviceMemAllocINTEL";
  void* const function = OCLZE_TRY(usm_function<void*>(cl, device, call));
  if (!usm_support(cl, device).has(kind))
    return make_error(ErrorKind::unsupported, "the device has none");
  cl_int status = CL_SUCCESS;
  void* address = kind == MemoryKind::host ? reinterpret_cast<clHostMemAllocINTEL_fn>(function)(
                                                 context, nullptr, bytes, 0, &status)
                                           : reinterpret_cast<clDeviceMemAllocINTEL_fn>(function)(
                                                 context, device, nullptr, bytes, 0, &status);
  if (address != nullptr) return address;
  return error_of(call, status != CL_SUCCESS ? status : CL_OUT_OF_RESOURCES);
}

}  // namespace

UsmSupport usm_support(const Dispatch& cl, cl_device_id device) {
  const auto has = [&](cl_device_info kind) {
    return (info<cl_bitfield>(cl, device, kind).value_or(0) &
            CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL) != 0;
  };
  return {has(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL), has(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL),
          has(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL),
          has(CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL)};
}

void Usm::Free::operator()(void* address) const noexcept {
  static_cast<void>(with_loader([&](const Dispatch& cl) -> Result<void> {
    OCLZE_TRY(OCLZE_CL_USM(cl, context.get(), clMemBlockingFreeINTEL))(context, address);
    return {};
  }));
}

Result<Memory> create_buffer(cl_context context, cl_device_id device, std::size_t bytes) {
  return with_loader([&](const Dispatch& cl) -> Result<Memory> {
    OCLZE_TRY(check_allocation(MemoryKind::device, bytes));
    // NVIDIA's driver accepts any size, and fails only at the buffer's first use.
    const auto all_bytes = OCLZE_TRY(info<cl_ulong>(cl, device, CL_DEVICE_GLOBAL_MEM_SIZE));
    if (bytes > all_bytes) {
      return allocation_error(MemoryKind::device, bytes,
                              check("clCreateBuffer", CL_INVALID_BUFFER_SIZE).error());
    }
    const cl_mem_flags flags = CL_MEM_READ_WRITE;
    auto buffer = OCLZE_CL_CREATE(cl, clCreateBuffer, context, flags, bytes, nullptr);
    if (!buffer) return allocation_error(MemoryKind::device, bytes, std::move(buffer).error());
    return Memory(buffer->release());
  });
}

Result<Usm> allocate(cl_context context, cl_device_id device, MemoryKind kind, std::size_t bytes) {
  return with_loader([&](const Dispatch& cl) -> Result<Usm> {
    OCLZE_TRY(check_allocation(kind, bytes));
    OCLZE_TRY(OCLZE_CL_CALL(cl, clRetainContext, context));
    Context held(context);
    auto address = allocate_usm(cl, context, device, kind, bytes);
    if (!address) return allocation_error(kind, bytes, std::move(address).error());
    return UsmAccess::wrap(std::move(held), *address, bytes);
  });
}

Result<MemoryKind> pointer_kind(cl_context context, const void* address) {
  return with_loader([&](const Dispatch& cl) -> Result<MemoryKind> {
    const auto function = OCLZE_CL_USM(cl, context, clGetMemAllocInfoINTEL);
    if (!function && function.error().kind != ErrorKind::unsupported) return function.error();
    if (!function || address == nullptr) return MemoryKind::other;
    const cl_mem_info_intel name = CL_MEM_ALLOC_TYPE_INTEL;
    switch (
        OCLZE_TRY(query<cl_uint>("clGetMemAllocInfoINTEL", *function, context, address, name))) {
      case CL_MEM_TYPE_DEVICE_INTEL: return MemoryKind::device;
      case CL_MEM_TYPE_HOST_INTEL: return MemoryKind::host;
      case CL_MEM_TYPE_SHARED_INTEL: return MemoryKind::shared;
      default: return MemoryKind::other;
    }
  });
}

}  // namespace oclze::ocl
