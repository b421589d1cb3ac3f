// Copies, fills and barriers. A copy's name ends in the kinds of its two memories, as in pti-gpu's
// tables: M for malloc, H for host, D for device, S for shared, I for an image.

#include <level_zero/layers/zel_tracing_register_cb.h>

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/direction.hpp"
#include "layers/ze/appends.hpp"

namespace oclze::ze_tracer {
namespace {

using Size = std::optional<std::uint64_t>;

struct Image {
  std::uint64_t pixel_bytes = 0;
  std::uint64_t pixels = 0;
};

auto& images() { return immortal<recorder::ByHandle<ze_image_handle_t, Image>>(); }

void image_created(ze_image_create_params_t& p) {
  // By layout, from LAYOUT_8 to LAYOUT_4_4_4_4. The media layouts after those have no one size.
  constexpr std::array<std::uint8_t, 14> pixel_bytes{1, 2, 4, 2, 4, 4, 8, 8, 16, 4, 4, 2, 2, 2};
  const ze_image_desc_t& image = **p.pdesc;
  const auto layout = static_cast<std::size_t>(image.format.layout);
  images().set(**p.pphImage, {layout < pixel_bytes.size() ? pixel_bytes[layout] : 0U,
                              image.width * std::max(image.height, 1U) * std::max(image.depth, 1U) *
                                  std::max(image.arraylevels, 1U)});
}

void destroying_image(ze_image_destroy_params_t& p) { images().take(*p.phImage); }

template <class Region>
std::uint64_t volume(const Region& region) {
  return std::uint64_t{region.width} * std::max(region.height, 1U) * std::max(region.depth, 1U);
}

/// A null region is the whole image.
Size image_bytes(ze_image_handle_t handle, const ze_image_region_t* region) {
  const Image image = images().get(handle);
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
  const auto list = find_list(*p.phCommandList);
  return kind_in(list ? list->events.setup().context : nullptr, address);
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

// These two are newer than headers 1.8. Their members have the names that the headers give them.

struct CopyWithParameters {
  ze_command_list_handle_t* phCommandList;
  void** pdstptr;
  const void** psrcptr;
  std::size_t* psize;
  void* next;
  ze_event_handle_t* phSignalEvent;
};

struct FillWithParameters {
  ze_command_list_handle_t* phCommandList;
  void** pptr;
  void* pattern;
  void* pattern_size;
  std::size_t* psize;
  void* next;
  ze_event_handle_t* phSignalEvent;
};

template <class Parameters>
auto copy(Parameters& p) {
  return transfer(p, "MemoryCopy", kind_of(p, *p.psrcptr), kind_of(p, *p.pdstptr), *p.psize);
}

auto copy_region(ze_command_list_append_memory_copy_region_params_t& p) {
  return transfer(p, "MemoryCopyRegion", kind_of(p, *p.psrcptr), kind_of(p, *p.pdstptr),
                  *p.psrcRegion != nullptr ? Size(volume(**p.psrcRegion)) : std::nullopt);
}

auto copy_from_context(ze_command_list_append_memory_copy_from_context_params_t& p) {
  return transfer(p, "MemoryCopyFromContext", kind_in(*p.phContextSrc, *p.psrcptr),
                  kind_of(p, *p.pdstptr), *p.psize);
}

template <class Parameters>
auto fill(Parameters& p) {
  return transfer(p, "MemoryFill", std::nullopt, kind_of(p, *p.pptr), *p.psize);
}

auto copy_image(ze_command_list_append_image_copy_params_t& p) {
  return transfer(p, "ImageCopy", 'I', 'I', image_bytes(*p.phSrcImage, nullptr));
}

auto copy_image_region(ze_command_list_append_image_copy_region_params_t& p) {
  return transfer(p, "ImageCopyRegion", 'I', 'I', image_bytes(*p.phSrcImage, *p.ppSrcRegion));
}

template <class Parameters>
auto read_image(Parameters& p) {
  return transfer(p, "ImageCopyToMemory", 'I', kind_of(p, *p.pdstptr),
                  image_bytes(*p.phSrcImage, *p.ppSrcRegion));
}

template <class Parameters>
auto write_image(Parameters& p) {
  return transfer(p, "ImageCopyFromMemory", kind_of(p, *p.psrcptr), 'I',
                  image_bytes(*p.phDstImage, *p.ppDstRegion));
}

template <class Parameters>
std::unique_ptr<Append> other(Parameters& p, const char* name) {
  return Append::begin(*p.phCommandList, *p.phSignalEvent,
                       {{.activity = trace::Activity::other_command, .name = name}});
}

auto barrier(ze_command_list_append_barrier_params_t& p) {
  return other(p, "zeCommandListAppendBarrier");
}

auto ranges_barrier(ze_command_list_append_memory_ranges_barrier_params_t& p) {
  return other(p, "zeCommandListAppendMemoryRangesBarrier");
}

}  // namespace

void trace_transfers(const Tracer& tracer) {
  tracer.after<image_created>("zeImageCreate");
  tracer.before<destroying_image>("zeImageDestroy");
  tracer.around<copy<ze_command_list_append_memory_copy_params_t>>("zeCommandListAppendMemoryCopy");
  tracer.around<copy<CopyWithParameters>>("zeCommandListAppendMemoryCopyWithParameters");
  tracer.around<copy_region>("zeCommandListAppendMemoryCopyRegion");
  tracer.around<copy_from_context>("zeCommandListAppendMemoryCopyFromContext");
  tracer.around<fill<ze_command_list_append_memory_fill_params_t>>("zeCommandListAppendMemoryFill");
  tracer.around<fill<FillWithParameters>>("zeCommandListAppendMemoryFillWithParameters");
  tracer.around<copy_image>("zeCommandListAppendImageCopy");
  tracer.around<copy_image_region>("zeCommandListAppendImageCopyRegion");
  tracer.around<read_image<ze_command_list_append_image_copy_to_memory_params_t>>(
      "zeCommandListAppendImageCopyToMemory");
  tracer.around<read_image<ze_command_list_append_image_copy_to_memory_ext_params_t>>(
      "zeCommandListAppendImageCopyToMemoryExt");
  tracer.around<write_image<ze_command_list_append_image_copy_from_memory_params_t>>(
      "zeCommandListAppendImageCopyFromMemory");
  tracer.around<write_image<ze_command_list_append_image_copy_from_memory_ext_params_t>>(
      "zeCommandListAppendImageCopyFromMemoryExt");
  tracer.around<barrier>("zeCommandListAppendBarrier");
  tracer.around<ranges_barrier>("zeCommandListAppendMemoryRangesBarrier");
}

}  // namespace oclze::ze_tracer
