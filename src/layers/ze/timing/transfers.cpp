// Copies, fills and barriers. A copy's name ends in the kinds of its two memories, as in pti-gpu's
// tables: M for malloc, H for host, D for device, S for shared, I for an image.

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/direction.hpp"
#include "layers/ze/image_size.hpp"
#include "layers/ze/timing/appends.hpp"

namespace oclze::ze_tracer::timing {
namespace {

using Size = std::optional<std::uint64_t>;

auto& images() { return immortal<recorder::ByHandle<ze_image_handle_t, ImageSize>>(); }

void image_created(ze_image_create_params_t& p) { images().set(**p.pphImage, size_of(**p.pdesc)); }

void destroying_image(ze_image_destroy_params_t& p) { images().take(*p.phImage); }

template <class Region>
std::uint64_t volume(const Region& region) {
  return std::uint64_t{region.width} * std::max(region.height, 1U) * std::max(region.depth, 1U);
}

/// A null region is the whole image.
Size image_bytes(ze_image_handle_t handle, const ze_image_region_t* region) {
  const ImageSize image = images().get(handle);
  if (image.pixel_bytes == 0) return std::nullopt;
  return image.pixel_bytes * (region != nullptr ? volume(*region) : image.pixels);
}

char kind_in(ze_context_handle_t context, const void* address) {
  ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
  if (context != nullptr && address != nullptr)
    api().zeMemGetAllocProperties(context, address, &properties, nullptr);
  switch (properties.type) {
    case ZE_MEMORY_TYPE_HOST: return 'H';
    case ZE_MEMORY_TYPE_DEVICE: return 'D';
    case ZE_MEMORY_TYPE_SHARED: return 'S';
    default: return 'M';
  }
}

template <class Parameters>
char kind_of(const Parameters& p, const void* address) {
  List* list = find_list(*p.phCommandList);
  return kind_in(list != nullptr ? list->events.setup().context : nullptr, address);
}

/// A fill has no `from`.
template <class Parameters>
std::unique_ptr<Append> transfer(Parameters& p, std::string_view name, std::optional<char> from,
                                 char to, Size bytes) {
  const auto on_device = [](char kind) { return kind != 'M' && kind != 'H'; };
  const trace::Site site{
      .activity = trace::Activity::transfer,
      .name =
          fmt::format("zeCommandListAppend{}({}{})", name, from ? std::string{*from, '2'} : "", to),
      .direction = recorder::direction_of(on_device(from.value_or(to)), on_device(to))};
  return Append::begin(*p.phCommandList, *p.phSignalEvent, {site, bytes});
}

constexpr auto copy = [](auto& p) {
  return transfer(p, "MemoryCopy", kind_of(p, *p.psrcptr), kind_of(p, *p.pdstptr), *p.psize);
};

auto copy_region(ze_command_list_append_memory_copy_region_params_t& p) {
  return transfer(p, "MemoryCopyRegion", kind_of(p, *p.psrcptr), kind_of(p, *p.pdstptr),
                  *p.psrcRegion != nullptr ? Size(volume(**p.psrcRegion)) : std::nullopt);
}

auto copy_from_context(ze_command_list_append_memory_copy_from_context_params_t& p) {
  return transfer(p, "MemoryCopyFromContext", kind_in(*p.phContextSrc, *p.psrcptr),
                  kind_of(p, *p.pdstptr), *p.psize);
}

constexpr auto fill = [](auto& p) {
  return transfer(p, "MemoryFill", std::nullopt, kind_of(p, *p.pptr), *p.psize);
};

auto copy_image(ze_command_list_append_image_copy_params_t& p) {
  return transfer(p, "ImageCopy", 'I', 'I', image_bytes(*p.phSrcImage, nullptr));
}

auto copy_image_region(ze_command_list_append_image_copy_region_params_t& p) {
  return transfer(p, "ImageCopyRegion", 'I', 'I', image_bytes(*p.phSrcImage, *p.ppSrcRegion));
}

constexpr auto read_image = [](auto& p) {
  return transfer(p, "ImageCopyToMemory", 'I', kind_of(p, *p.pdstptr),
                  image_bytes(*p.phSrcImage, *p.ppSrcRegion));
};

constexpr auto write_image = [](auto& p) {
  return transfer(p, "ImageCopyFromMemory", kind_of(p, *p.psrcptr), 'I',
                  image_bytes(*p.phDstImage, *p.ppDstRegion));
};

template <class Parameters>
std::unique_ptr<Append> other(Parameters& p, const char* name) {
  return Append::begin(*p.phCommandList, *p.phSignalEvent,
                       {{.activity = trace::Activity::other_command, .name = name}});
}

auto barrier(ze_command_list_append_barrier_params_t& p) {
  return other(p, fn::zeCommandListAppendBarrier.name());
}

auto ranges_barrier(ze_command_list_append_memory_ranges_barrier_params_t& p) {
  return other(p, fn::zeCommandListAppendMemoryRangesBarrier.name());
}

}  // namespace

void hook_transfers(Chain& chain) {
  chain.after<image_created>(fn::zeImageCreate);
  chain.before<destroying_image>(fn::zeImageDestroy);
  chain.around<copy>(fn::zeCommandListAppendMemoryCopy);
  chain.around<copy>(fn::zeCommandListAppendMemoryCopyWithParameters);
  chain.around<copy_region>(fn::zeCommandListAppendMemoryCopyRegion);
  chain.around<copy_from_context>(fn::zeCommandListAppendMemoryCopyFromContext);
  chain.around<fill>(fn::zeCommandListAppendMemoryFill);
  chain.around<fill>(fn::zeCommandListAppendMemoryFillWithParameters);
  chain.around<copy_image>(fn::zeCommandListAppendImageCopy);
  chain.around<copy_image_region>(fn::zeCommandListAppendImageCopyRegion);
  chain.around<read_image>(fn::zeCommandListAppendImageCopyToMemory);
  chain.around<read_image>(fn::zeCommandListAppendImageCopyToMemoryExt);
  chain.around<write_image>(fn::zeCommandListAppendImageCopyFromMemory);
  chain.around<write_image>(fn::zeCommandListAppendImageCopyFromMemoryExt);
  chain.around<barrier>(fn::zeCommandListAppendBarrier);
  chain.around<ranges_barrier>(fn::zeCommandListAppendMemoryRangesBarrier);
}

}  // namespace oclze::ze_tracer::timing
