#pragma once

#include <cstddef>
#include <utility>

#include <oclze/memory_kind.hpp>
#include <oclze/result.hpp>
#include <oclze/ze/handle.hpp>

namespace oclze::ze {

/// Owns unified shared memory. It moves but does not copy. Destroy it before its context; that
/// waits for the commands that are using it.
class OCLZE_API Usm {
 public:
  Usm() noexcept = default;
  /// Takes over an allocation of the context.
  Usm(ze_context_handle_t context, void* address, std::size_t size) noexcept
      : context_(context), address_(address), size_(size) {}
  Usm(Usm&& other) noexcept : Usm(other.context_, other.release(), other.size_) {}
  Usm& operator=(Usm&& other) noexcept;
  ~Usm();

  void* const& get() const noexcept { return address_; }
  std::size_t size() const noexcept { return address_ != nullptr ? size_ : 0; }

  /// Hands the memory to the caller.
  [[nodiscard]] void* release() noexcept { return std::exchange(address_, nullptr); }

 private:
  ze_context_handle_t context_ = nullptr;
  void* address_ = nullptr;
  std::size_t size_ = 0;
};

/// Level Zero's buffers are device USM.
using Memory = Usm;

/// A buffer for the device's kernels to read and write. Its contents are not set.
OCLZE_API Result<Memory> create_buffer(ze_context_handle_t context, ze_device_handle_t device,
                                       std::size_t bytes);

OCLZE_API Result<Usm> allocate(ze_context_handle_t context, ze_device_handle_t device,
                               MemoryKind kind, std::size_t bytes);

/// Says which kind of allocation an address lies in.
OCLZE_API Result<MemoryKind> pointer_kind(ze_context_handle_t context, const void* address);

}  // namespace oclze::ze
