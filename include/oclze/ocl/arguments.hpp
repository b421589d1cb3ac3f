#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include <oclze/launch_shape.hpp>
#include <oclze/ocl/memory.hpp>
#include <oclze/result.hpp>

namespace oclze::ocl {

/// An address in memory from `clSVMAlloc`.
struct SvmPointer {
  const void* address = nullptr;
};

/// An address in Intel's unified shared memory.
struct UsmPointer {
  const void* address = nullptr;
};

/// A kernel argument with its type erased. It refers to the value it was made from.
struct Argument {
  enum class Kind { value, svm, usm };

  /// A scalar, a vector, a plain struct, a `cl_mem` or a `cl_sampler`.
  template <class T>
  Argument(const T& value) noexcept
      : data(&value), size(sizeof(T)) {  // NOLINT(bugprone-sizeof-expression): handles are pointers
    static_assert(std::is_trivially_copyable_v<T>, "a kernel argument is copied byte for byte");
    static_assert(!std::is_array_v<T> && (!std::is_pointer_v<T> || std::is_same_v<T, cl_mem> ||
                                          std::is_same_v<T, cl_sampler>),
                  "pass an address as an SvmPointer or a UsmPointer");
  }
  template <class Native>
  Argument(const Handle<Native, HandleTraits>& handle) noexcept : Argument(handle.get()) {}
  /// A null buffer.
  Argument(std::nullptr_t) noexcept : size(sizeof(void*)) {}
  Argument(LocalMemory local) noexcept : size(local.bytes) {}
  Argument(SvmPointer pointer) noexcept : kind(Kind::svm), data(pointer.address) {}
  Argument(UsmPointer pointer) noexcept : kind(Kind::usm), data(pointer.address) {}
  Argument(const Usm& memory) noexcept : Argument(UsmPointer{memory.get()}) {}

  Kind kind = Kind::value;
  const void* data = nullptr;
  std::size_t size = 0;
};

/// Sets one argument. As in OpenCL, only one thread at a time may set a kernel's arguments.
OCLZE_API Result<void> set_argument(cl_kernel kernel, std::size_t index, const Argument& argument);

/// Sets all arguments, and fails if the kernel takes another number of them.
OCLZE_API Result<void> set_argument_list(cl_kernel kernel, const Argument* arguments,
                                         std::size_t count);

template <class... Values>
Result<void> set_arguments(cl_kernel kernel, const Values&... values) {
  const std::array<Argument, sizeof...(Values)> arguments{Argument(values)...};
  return set_argument_list(kernel, arguments.data(), arguments.size());
}

}  // namespace oclze::ocl
