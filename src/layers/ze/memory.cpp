// Follows the memory that the program makes and frees.

#include "layers/common/allocations.hpp"
#include "layers/ze/chain.hpp"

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
  allocations::add(**p.pphPhysicalMemory, fn::zePhysicalMemCreate.name(), (*p.pdesc)->size, true);
}

/// Gives the size of an image's pixels, without any padding.
std::uint64_t bytes_of(const ze_image_desc_t& image) {
  // These are the bytes of a pixel in the plain layouts. The others are taken as 4.
  constexpr std::array<std::uint8_t, 15> by_layout{1, 2, 4, 2, 4, 4, 8, 8, 16, 4, 4, 2, 2, 2, 1};
  const auto layout = static_cast<std::size_t>(image.format.layout);
  const std::uint64_t pixel = layout < by_layout.size() ? by_layout[layout] : 4;
  return pixel * image.width * std::max(image.height, 1U) * std::max(image.depth, 1U) *
         std::max(image.arraylevels, 1U);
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
