#pragma once

// Translates between Level Zero's images and samplers and a capture's, which are OpenCL's.

#include <level_zero/ze_api.h>

#include "capture/launch.hpp"

namespace oclze::capture {

/// Gives nothing for mipmaps, swizzles, and packed or planar formats.
std::optional<Memory> memory_of(const ze_image_desc_t& description);
std::optional<ze_image_desc_t> description_of(const Image& image);

Sampler sampler_of(const ze_sampler_desc_t& description);
ze_sampler_desc_t description_of(const Sampler& sampler);

}  // namespace oclze::capture
