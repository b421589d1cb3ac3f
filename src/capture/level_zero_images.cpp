#include "capture/level_zero_images.hpp"

#include <algorithm>

#include <CL/cl.h>

namespace oclze::capture {
namespace {

struct Layout {
  ze_image_format_layout_t layout;
  std::uint32_t order;
  std::uint32_t channels;
  std::uint32_t bits;
};
constexpr std::array<Layout, 9> layouts{{{ZE_IMAGE_FORMAT_LAYOUT_8, CL_R, 1, 8},
                                         {ZE_IMAGE_FORMAT_LAYOUT_16, CL_R, 1, 16},
                                         {ZE_IMAGE_FORMAT_LAYOUT_32, CL_R, 1, 32},
                                         {ZE_IMAGE_FORMAT_LAYOUT_8_8, CL_RG, 2, 8},
                                         {ZE_IMAGE_FORMAT_LAYOUT_16_16, CL_RG, 2, 16},
                                         {ZE_IMAGE_FORMAT_LAYOUT_32_32, CL_RG, 2, 32},
                                         {ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8, CL_RGBA, 4, 8},
                                         {ZE_IMAGE_FORMAT_LAYOUT_16_16_16_16, CL_RGBA, 4, 16},
                                         {ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32, CL_RGBA, 4, 32}}};

struct Channel {
  ze_image_format_type_t type;
  std::uint32_t bits;
  std::uint32_t opencl;
};
constexpr std::array<Channel, 12> channels{{{ZE_IMAGE_FORMAT_TYPE_UINT, 8, CL_UNSIGNED_INT8},
                                            {ZE_IMAGE_FORMAT_TYPE_UINT, 16, CL_UNSIGNED_INT16},
                                            {ZE_IMAGE_FORMAT_TYPE_UINT, 32, CL_UNSIGNED_INT32},
                                            {ZE_IMAGE_FORMAT_TYPE_SINT, 8, CL_SIGNED_INT8},
                                            {ZE_IMAGE_FORMAT_TYPE_SINT, 16, CL_SIGNED_INT16},
                                            {ZE_IMAGE_FORMAT_TYPE_SINT, 32, CL_SIGNED_INT32},
                                            {ZE_IMAGE_FORMAT_TYPE_UNORM, 8, CL_UNORM_INT8},
                                            {ZE_IMAGE_FORMAT_TYPE_UNORM, 16, CL_UNORM_INT16},
                                            {ZE_IMAGE_FORMAT_TYPE_SNORM, 8, CL_SNORM_INT8},
                                            {ZE_IMAGE_FORMAT_TYPE_SNORM, 16, CL_SNORM_INT16},
                                            {ZE_IMAGE_FORMAT_TYPE_FLOAT, 16, CL_HALF_FLOAT},
                                            {ZE_IMAGE_FORMAT_TYPE_FLOAT, 32, CL_FLOAT}}};

// These two lists are in the order of Level Zero's enumerations.
constexpr std::array<std::uint32_t, 5> image_types{
    CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D,
    CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D};
constexpr std::array<std::uint32_t, 5> address_modes{CL_ADDRESS_NONE, CL_ADDRESS_REPEAT,
                                                     CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                                     CL_ADDRESS_MIRRORED_REPEAT};

std::array<std::uint64_t, 3> size_of(const ze_image_desc_t& image) {
  switch (image.type) {
    case ZE_IMAGE_TYPE_1DARRAY: return {image.width, image.arraylevels, 1};
    case ZE_IMAGE_TYPE_2D: return {image.width, image.height, 1};
    case ZE_IMAGE_TYPE_2DARRAY: return {image.width, image.height, image.arraylevels};
    case ZE_IMAGE_TYPE_3D: return {image.width, image.height, image.depth};
    default: return {image.width, 1, 1};
  }
}

}  // namespace

std::optional<Memory> memory_of(const ze_image_desc_t& description) {
  const ze_image_format_t& format = description.format;
  const auto* layout = std::ranges::find(layouts, format.layout, &Layout::layout);
  if (layout == layouts.end() || description.type >= image_types.size() ||
      description.miplevels > 1)
    return std::nullopt;
  const auto* channel = std::ranges::find_if(channels, [&](const Channel& each) {
    return each.type == format.type && each.bits == layout->bits;
  });
  if (channel == channels.end()) return std::nullopt;
  const std::array swizzles{format.x, format.y, format.z, format.w};
  for (std::uint32_t i = 0; i < layout->channels; ++i) {
    if (swizzles.at(i) != i) return std::nullopt;
  }
  const Image image{image_types.at(description.type), layout->order, channel->opencl,
                    size_of(description)};
  const std::uint64_t pixels = image.size[0] * image.size[1] * image.size[2];
  return Memory{MemoryKind::image, pixels * layout->channels * layout->bits / 8, 0, image};
}

std::optional<ze_image_desc_t> description_of(const Image& image) {
  const auto* type = std::ranges::find(image_types, image.type);
  const auto* channel = std::ranges::find(channels, image.channel_type, &Channel::opencl);
  if (type == image_types.end() || channel == channels.end()) return std::nullopt;
  const auto* layout = std::ranges::find_if(layouts, [&](const Layout& each) {
    return each.order == image.channel_order && each.bits == channel->bits;
  });
  if (layout == layouts.end()) return std::nullopt;
  const auto axis = [&](std::size_t index) {
    return static_cast<std::uint32_t>(image.size.at(index));
  };
  const bool is_rows = image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  const bool is_layers = image.type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  const bool is_full = layout->channels == 4;
  return ze_image_desc_t{
      .stype = ZE_STRUCTURE_TYPE_IMAGE_DESC,
      .flags = ZE_IMAGE_FLAG_KERNEL_WRITE,
      .type = static_cast<ze_image_type_t>(type - image_types.begin()),
      .format = {layout->layout, channel->type, ZE_IMAGE_FORMAT_SWIZZLE_R,
                 layout->channels > 1 ? ZE_IMAGE_FORMAT_SWIZZLE_G : ZE_IMAGE_FORMAT_SWIZZLE_0,
                 is_full ? ZE_IMAGE_FORMAT_SWIZZLE_B : ZE_IMAGE_FORMAT_SWIZZLE_0,
                 is_full ? ZE_IMAGE_FORMAT_SWIZZLE_A : ZE_IMAGE_FORMAT_SWIZZLE_1},
      .width = image.size[0],
      .height = is_rows ? 1 : axis(1),
      .depth = is_layers ? 1 : axis(2),
      .arraylevels = is_rows || is_layers ? axis(is_rows ? 1 : 2) : 0};
}

Sampler sampler_of(const ze_sampler_desc_t& description) {
  const bool is_linear = description.filterMode == ZE_SAMPLER_FILTER_MODE_LINEAR;
  return {description.isNormalized != 0, address_modes.at(description.addressMode),
          is_linear ? std::uint32_t{CL_FILTER_LINEAR} : CL_FILTER_NEAREST};
}

ze_sampler_desc_t description_of(const Sampler& sampler) {
  const auto* mode = std::ranges::find(address_modes, sampler.addressing);
  return {ZE_STRUCTURE_TYPE_SAMPLER_DESC, nullptr,
          static_cast<ze_sampler_address_mode_t>(
              mode != address_modes.end() ? mode - address_modes.begin() : 0),
          sampler.filter == CL_FILTER_LINEAR ? ZE_SAMPLER_FILTER_MODE_LINEAR
                                             : ZE_SAMPLER_FILTER_MODE_NEAREST,
          static_cast<ze_bool_t>(sampler.normalized)};
}

}  // namespace oclze::capture
