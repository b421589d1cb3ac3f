#pragma once

#include <cstddef>
#include <memory>

#include <oclze/memory_kind.hpp>
#include <oclze/ocl/handle.hpp>
#include <oclze/result.hpp>

namespace oclze::ocl {

/// A buffer for the device's kernels to read and write. Its contents are not set.
OCLZE_API Result<Memory> create_buffer(cl_context context, cl_device_id device, std::size_t bytes);

/// Owns unified shared memory, and keeps its context alive. It moves but does not copy.
/// Destroying it waits for the commands that use it.
class Usm {
 public:
  void* get() const noexcept { return address_.get(); }
  std::size_t size() const noexcept { return address_ ? size_ : 0; }

  /// Hands the memory to the caller, who must still hold the context.
  [[nodiscard]] void* release() noexcept { return address_.release(); }

 private:
  friend struct UsmAccess;
  struct OCLZE_API Free {
    void operator()(void* address) const noexcept;
    Context context;
  };

  std::unique_ptr<void, Free> address_;
  std::size_t size_ = 0;
};

/// Gives `ErrorKind::unsupported` where the device lacks this kind, or Intel's USM extension.
OCLZE_API Result<Usm> allocate(cl_context context, cl_device_id device, MemoryKind kind,
                               std::size_t bytes);

/// Says which kind of allocation an address lies in. Without USM, all are `MemoryKind::other`.
OCLZE_API Result<MemoryKind> pointer_kind(cl_context context, const void* address);

}  // namespace oclze::ocl
