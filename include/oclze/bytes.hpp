#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

namespace oclze {

using Bytes = std::vector<std::uint8_t>;

/// Bytes that belong to someone else, and must outlive the view.
class ByteView {
 public:
  ByteView() noexcept = default;
  ByteView(const void* data, std::size_t size) noexcept
      : data_(static_cast<const std::uint8_t*>(data)), size_(size) {}

  /// Views any contiguous container: a string of bytes, or SPIR-V as 32-bit words.
  template <class Container, class = decltype(std::data(std::declval<const Container&>()))>
  ByteView(const Container& container) noexcept
      : ByteView(std::data(container), std::size(container) * sizeof(*std::data(container))) {}

  const std::uint8_t* data() const noexcept { return data_; }
  std::size_t size() const noexcept { return size_; }
  bool empty() const noexcept { return size_ == 0; }
  const std::uint8_t* begin() const noexcept { return data_; }
  const std::uint8_t* end() const noexcept { return data_ + size_; }

 private:
  const std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace oclze
