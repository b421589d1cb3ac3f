#pragma once

#include <algorithm>

#include <oclze/bytes.hpp>

#include "ocl/loader.hpp"

namespace oclze::ocl_layer {

/// The last three parameters of a clGet...Info call.
struct Answer {
  std::size_t capacity;
  void* value;
  std::size_t* size;

  cl_int give(ByteView bytes) const {
    if (value != nullptr && capacity < bytes.size()) return CL_INVALID_VALUE;
    if (value != nullptr) std::ranges::copy(bytes, static_cast<std::uint8_t*>(value));
    if (size != nullptr) *size = bytes.size();
    return CL_SUCCESS;
  }
};

}  // namespace oclze::ocl_layer
