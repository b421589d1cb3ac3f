#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include <oclze/launch_shape.hpp>
#include <oclze/result.hpp>
#include <oclze/ze/kernel_handle.hpp>
#include <oclze/ze/threads.hpp>

namespace oclze::ze {

/// A kernel argument with its type erased. It refers to the value it was made from.
struct Argument {
  /// A scalar, a vector, a plain struct, a pointer that the device can use, an image or a sampler.
  template <class T>
  Argument(const T& value) noexcept
      : data(&value), size(sizeof(T)) {  // NOLINT(bugprone-sizeof-expression): pointers are values
    static_assert(std::is_trivially_copyable_v<T> && !std::is_array_v<T>,
                  "a kernel argument is copied byte for byte");
  }
  Argument(const Usm& memory) noexcept : Argument(memory.get()) {}
  Argument(const ThreadBuffer& buffer) noexcept : Argument(buffer.get()) {}
  Argument(std::nullptr_t) noexcept : size(sizeof(void*)) {}
  Argument(LocalMemory local) noexcept : size(local.bytes) {}

  const void* data = nullptr;
  std::size_t size = 0;
};

// As in Level Zero, only one thread at a time may change a kernel.

OCLZE_API Result<void> set_argument(KernelRef kernel, std::size_t index, const Argument& argument);

/// Sets all arguments, and fails if the kernel takes another number of them.
OCLZE_API Result<void> set_argument_list(KernelRef kernel, const Argument* arguments,
                                         std::size_t count);

template <class... Values>
Result<void> set_arguments(KernelRef kernel, const Values&... values) {
  const std::array<Argument, sizeof...(Values)> arguments{Argument(values)...};
  return set_argument_list(kernel, arguments.data(), arguments.size());
}

/// For launches that the caller appends itself. `enqueue` sets the size from its shape.
OCLZE_API Result<void> set_group_size(KernelRef kernel, const Range& size);

}  // namespace oclze::ze
