#pragma once

#include <array>
#include <cstdint>

/// The bytes that include/oclze/thread_marks.h writes: a header, then the records.
namespace oclze::threads {

inline constexpr std::uint32_t buffer_magic = 0x317A6C74;  // "tlz1"

struct BufferHeader {
  std::uint32_t magic;
  std::uint32_t capacity;
  std::uint32_t overflow;
  std::array<std::uint32_t, 5> unused;
};

struct Record {
  std::uint64_t start;
  /// 0 until the end mark.
  std::uint64_t end;
  std::uint32_t group;
  std::uint32_t thread;
  /// One id, or on an Intel GPU a byte for each, with the first on top.
  std::uint32_t unit;
  std::uint16_t slot;
  std::uint16_t has_begun;
};

static_assert(sizeof(BufferHeader) == 32 && sizeof(Record) == 32);

}  // namespace oclze::threads
