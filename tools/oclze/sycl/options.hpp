#pragma once

#include "sycl/images.hpp"

namespace oclze::sycl {

/// Gives the options with which the SYCL runtime builds an image's SPIR-V for an Intel GPU.
std::string build_options(const Image& image, bool is_for_pvc);

}  // namespace oclze::sycl
