#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

namespace oclze {

/// A value for the SPIR-V specialisation constant with this `SpecId`. Its C++ type must have the
/// size of the constant's type.
struct SpecializationConstant {
  template <class T>
  SpecializationConstant(std::uint32_t spec_id, T value) noexcept : id(spec_id), size(sizeof(T)) {
    static_assert(std::is_arithmetic_v<T> && sizeof(T) <= sizeof(bits),
                  "a specialisation constant is a bool, an integer or a float of up to 64 bits");
    std::memcpy(&bits, &value, sizeof(T));
  }

  std::uint32_t id;
  std::uint32_t size;
  std::uint64_t bits = 0;
};

using SpecializationConstants = std::vector<SpecializationConstant>;

}  // namespace oclze
