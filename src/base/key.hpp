#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <oclze/launch_shape.hpp>

#include "base/hash.hpp"

namespace oclze {

/// A hash that stands for something within one process. Some are made at every launch, so numbers
/// are mixed in with a single multiplication each.
class Key {
 public:
  constexpr Key() = default;
  /// Goes on from another key's value.
  constexpr explicit Key(std::uint64_t value) : value_(value) {}

  constexpr Key& add(std::uint64_t number) {
    __extension__ using Wide = unsigned __int128;
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const Wide product = Wide{(value_ ^ number) + golden_ratio} * golden_ratio;
    value_ = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
    return *this;
  }
  Key& add_address(const void* address) { return add(reinterpret_cast<std::uintptr_t>(address)); }
  Key& add_text(std::string_view text) { return add(Hasher().add(text).value()); }
  Key& add_optional(const std::optional<std::uint64_t>& number) {
    return add(number ? *number + 1 : 0);
  }
  Key& add_shape(const LaunchShape& shape) {
    for (std::uint32_t axis = 0; axis < shape.global.dimensions(); ++axis)
      add(shape.global[axis]).add(shape.local ? (*shape.local)[axis] : 0);
    return *this;
  }

  constexpr std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace oclze
