#pragma once

#include <cstdint>
#include <string_view>

#include "base/hash.hpp"

namespace oclze::recorder {

/// Stands for a site within one process. One is made for every command, so numbers are mixed in
/// with a single multiplication each.
class Key {
 public:
  Key& add(std::uint64_t number) {
    __extension__ using Wide = unsigned __int128;
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const Wide product = Wide{(value_ ^ number) + golden_ratio} * golden_ratio;
    value_ = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
    return *this;
  }
  Key& add_address(const void* address) { return add(reinterpret_cast<std::uintptr_t>(address)); }
  Key& add_text(std::string_view text) { return add(Hasher().add(text).value()); }

  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace oclze::recorder
