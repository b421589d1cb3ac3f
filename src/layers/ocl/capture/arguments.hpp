#pragma once

#include "layers/ocl/capture/objects.hpp"

namespace oclze::ocl_layer::capturing {

/// A buffer, a sub-buffer or an image, and where its contents belong in a draft's memory.
struct MemoryObject {
  cl_mem handle = nullptr;
  std::size_t staged = 0;
  std::size_t offset = 0;
  std::size_t size = 0;
  /// The host may not read it, so it goes through a buffer that the host may read.
  bool is_hidden = false;
};

/// Adds the kernel's arguments to the draft, and gives the memory objects among them. Sub-buffers
/// that overlap share one memory, so that they still do in a replay.
Result<std::vector<MemoryObject>> add_arguments(cl_kernel kernel, const KernelState& state,
                                                captures::Draft& draft);

}  // namespace oclze::ocl_layer::capturing
