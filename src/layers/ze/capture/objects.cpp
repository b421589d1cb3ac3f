#include "layers/ze/capture/objects.hpp"

#include "base/immortal.hpp"
#include "capture/level_zero_images.hpp"
#include "layers/common/by_handle.hpp"

namespace oclze::ze_tracer::capturing {
namespace {

using capture::MemoryKind;

auto& live_objects() { return immortal<recorder::ByHandle<const void*, LiveObject>>(); }

void image_made(ze_image_create_params_t& p) { live_objects().set(**p.pphImage, {**p.pdesc}); }
void dropping_image(ze_image_destroy_params_t& p) { live_objects().take(*p.phImage); }

void sampler_made(ze_sampler_create_params_t& p) {
  live_objects().set(**p.pphSampler, {.sampler = capture::sampler_of(**p.pdesc)});
}
void dropping_sampler(ze_sampler_destroy_params_t& p) { live_objects().take(*p.phSampler); }

void host_memory_made(ze_mem_alloc_host_params_t& p) {
  captures::add_allocation(MemoryKind::host_usm, *p.phContext, nullptr, **p.ppptr, *p.psize);
}

void device_memory_made(ze_mem_alloc_device_params_t& p) {
  captures::add_allocation(MemoryKind::device_usm, *p.phContext, *p.phDevice, **p.ppptr, *p.psize);
}

void shared_memory_made(ze_mem_alloc_shared_params_t& p) {
  captures::add_allocation(MemoryKind::shared_usm, *p.phContext, *p.phDevice, **p.ppptr, *p.psize);
}

/// A hook cannot skip a free. To put one off, it has the call free a decoy instead.
struct PutOffFree {
  void*& argument;
  void* start;

  void finish(ze_result_t /*status*/) const { argument = start; }
};

std::unique_ptr<PutOffFree> put_off(ze_context_handle_t context, void*& argument, bool free_waits) {
  const auto held = captures::take_if_captured(argument, free_waits);
  if (!held) return nullptr;
  auto call = std::make_unique<PutOffFree>(PutOffFree{argument, argument});
  const ze_host_mem_alloc_desc_t plain{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
  void* decoy = nullptr;
  if (api().zeMemAllocHost(context, &plain, 1, 1, &decoy) != ZE_RESULT_SUCCESS) return nullptr;
  argument = decoy;
  held->late_free = [context, start = call->start] { api().zeMemFree(context, start); };
  return call;
}

auto freeing_now(ze_mem_free_params_t& p) { return put_off(*p.phContext, *p.pptr, false); }

auto freeing_by_policy(ze_mem_free_ext_params_t& p) {
  const bool waits = *p.ppMemFreeDesc != nullptr && (*p.ppMemFreeDesc)->freePolicy != 0;
  return put_off(*p.phContext, *p.pptr, waits);
}

}  // namespace

LiveObject object_at(const void* handle) { return live_objects().get(handle); }

void hook_objects(Chain& chain) {
  chain.after<image_made>(fn::zeImageCreate);
  chain.before<dropping_image>(fn::zeImageDestroy);
  chain.after<sampler_made>(fn::zeSamplerCreate);
  chain.before<dropping_sampler>(fn::zeSamplerDestroy);
  chain.after<host_memory_made>(fn::zeMemAllocHost);
  chain.after<device_memory_made>(fn::zeMemAllocDevice);
  chain.after<shared_memory_made>(fn::zeMemAllocShared);
  chain.around<freeing_now>(fn::zeMemFree);
  chain.around<freeing_by_policy>(fn::zeMemFreeExt);
}

}  // namespace oclze::ze_tracer::capturing
