#pragma once

#include <cstring>

#include <oclze/bytes.hpp>

#include "base/error.hpp"

namespace oclze::binary {

/// Part of a binary, if it lies inside it.
inline Result<ByteView> slice(ByteView bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    return make_error(ErrorKind::invalid_argument,
                      "the binary is cut short or damaged: it wants {} bytes at offset {} of {}",
                      size, offset, bytes.size());
  }
  return ByteView(bytes.data() + offset, size);
}

template <class T>
Result<T> read_at(ByteView bytes, std::uint64_t offset) {
  const ByteView part = OCLZE_TRY(slice(bytes, offset, sizeof(T)));
  T value;
  std::memcpy(&value, part.data(), sizeof(T));
  return value;
}

}  // namespace oclze::binary
