#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <level_zero/ze_api.h>

namespace oclze::ze_tracer {

struct ImageSize {
  /// Is 0 for the media layouts, which have no single size of a pixel.
  std::uint64_t pixel_bytes = 0;
  std::uint64_t pixels = 0;
};

/// Takes only the dimensions that the image's type has, since the others may hold anything.
inline ImageSize size_of(const ze_image_desc_t& image) {
  // These are for the layouts from LAYOUT_8 to LAYOUT_4_4_4_4.
  constexpr std::array<std::uint8_t, 14> by_layout{1, 2, 4, 2, 4, 4, 8, 8, 16, 4, 4, 2, 2, 2};
  const auto layout = static_cast<std::size_t>(image.format.layout);
  ImageSize size{layout < by_layout.size() ? by_layout[layout] : 0U, image.width};
  const ze_image_type_t type = image.type;
  // The width of a buffer's image is in bytes.
  if (type == ZE_IMAGE_TYPE_BUFFER) size.pixels /= std::max<std::uint64_t>(size.pixel_bytes, 1);
  if (type == ZE_IMAGE_TYPE_2D || type == ZE_IMAGE_TYPE_2DARRAY || type == ZE_IMAGE_TYPE_3D)
    size.pixels *= std::max(image.height, 1U);
  if (type == ZE_IMAGE_TYPE_3D) size.pixels *= std::max(image.depth, 1U);
  if (type == ZE_IMAGE_TYPE_1DARRAY || type == ZE_IMAGE_TYPE_2DARRAY)
    size.pixels *= std::max(image.arraylevels, 1U);
  return size;
}

}  // namespace oclze::ze_tracer
