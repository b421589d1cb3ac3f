// Follows the memory that the program makes and frees.

#include "layers/common/allocations.hpp"
#include "layers/ze/chain.hpp"
#include "layers/ze/image_size.hpp"

namespace oclze::ze_tracer::memory {
namespace {

namespace allocations = recorder::allocations;

void device_allocated(ze_mem_alloc_device_params_t& p) {
  allocations::add(**p.ppptr, fn::zeMemAllocDevice.name(), *p.psize, true);
}

void shared_allocated(ze_mem_alloc_shared_params_t& p) {
  allocations::add(**p.ppptr, fn::zeMemAllocShared.name(), *p.psize, true);
}

void host_allocated(ze_mem_alloc_host_params_t& p) {
  allocations::add(**p.ppptr, fn::zeMemAllocHost.name(), *p.psize, false);
}

void physical_created(ze_physical_mem_create_params_t& p) {
  constexpr std::uint32_t on_host = 1 << 1;
  allocations::add(**p.pphPhysicalMemory, fn::zePhysicalMemCreate.name(), (*p.pdesc)->size,
                   ((*p.pdesc)->flags & on_host) == 0);
}

/// Gives the size of an image's pixels, without any padding.
std::uint64_t bytes_of(const ze_image_desc_t& image) {
  // A media layout is taken to have 4 bytes a pixel.
  const ImageSize size = size_of(image);
  return (size.pixel_bytes != 0 ? size.pixel_bytes : 4) * size.pixels;
}

void image_created(ze_image_create_params_t& p) {
  allocations::add(**p.pphImage, fn::zeImageCreate.name(), bytes_of(**p.pdesc), true);
}

constexpr auto freeing = [](auto& p) { allocations::release(*p.pptr); };
void destroying_image(ze_image_destroy_params_t& p) { allocations::release(*p.phImage); }
void destroying_physical(ze_physical_mem_destroy_params_t& p) {
  allocations::release(*p.phPhysicalMemory);
}

}  // namespace

void add_to(Chain& chain) {
  chain.after<device_allocated>(fn::zeMemAllocDevice);
  chain.after<shared_allocated>(fn::zeMemAllocShared);
  chain.after<host_allocated>(fn::zeMemAllocHost);
  chain.after<physical_created>(fn::zePhysicalMemCreate);
  chain.after<image_created>(fn::zeImageCreate);
  chain.before<freeing>(fn::zeMemFree);
  chain.before<freeing>(fn::zeMemFreeExt);
  chain.before<destroying_image>(fn::zeImageDestroy);
  chain.before<destroying_physical>(fn::zePhysicalMemDestroy);
}

}  // namespace oclze::ze_tracer::memory
